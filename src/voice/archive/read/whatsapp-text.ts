// What WhatsApp writes into an export in its own words: by their shape where they have one, or else by language.
import { SKIPPED, type SkipReason } from "./archive.js";

/** iOS puts this left-to-right mark before all that it generates, in every language. */
export const GENERATED = "\u200E";

const wholeLine = (...patterns: string[]) => new RegExp(`^(?:${patterns.join("|")})\\.?$`, "i");

const MEDIA = wholeLine(
  "<[^<>]{0,30}(?:omitted|ausgeschlossen|weggelassen|omitid[oa]|omis|omess[io]|weggelaten|ocult[ao])>",
  "<(?:Без медиафайлов|Medya dahil edilmedi|Pominięto multimedia|Media tidak disertakan)>",
  "<(?:attached|Anhang|adjunto|pièce jointe|anexado|allegato|bijlage) ?: [^<>]+>",
  "(?:image|video|video note|audio|sticker|GIF|document|Contact card) omitted",
  "(?:Bild|Video|Audio|Sticker|GIF|Dokument|Kontaktkarte|afbeelding|document) (?:weggelassen|weggelaten)",
  "(?:imagen|imagem|v[ií]deo|[aá]udio|sticker|figurinha|GIF|documento) (?:omitid|ocultad)[oa]",
  "(?:image|vidéo|audio|sticker|GIF|document) (?:absente?|omise?|retiré)",
  "(?:immagine|video|audio|sticker|GIF|documento) omess[oa]",
  "<(?:album|unknown|view once|poll|event) message>|<?تم استبعاد (?:ال\\S+|جه(?:ة|ات) الاتصال|صورة GIF)>?|<(?:الوسائط غير مضمنة|המדיה לא נכללה)>",
  String.raw`.+\.\w{2,5} \((?:file attached|الملف مرفق|Datei angehängt|archivo adjunto|fichier joint|arquivo anexado|file allegato|bestand bijgevoegd)\)`,
  String.raw`[A-Z]{3}-\d{8}-WA\d+\.\w* \([^()]+\)`,
);
const DELETED = wholeLine(
  "This message was deleted(?: by admin.*)?|You deleted this message(?: as admin)?",
  "Diese Nachricht wurde gelöscht|Du hast diese Nachricht gelöscht",
  "Se eliminó este mensaje|Eliminaste este mensaje|Este mensaje fue eliminado",
  "Ce message a été supprimé|Vous avez supprimé ce message",
  "Mensagem apagada|Esta mensagem foi apagada|Você apagou esta mensagem",
  "Questo messaggio è stato eliminato|Hai eliminato questo messaggio",
  "Dit bericht is verwijderd|(?:Je|U) hebt dit bericht verwijderd",
  "Det här meddelandet (?:har raderats|raderades)|Du raderade det här meddelandet",
  "Denne meldingen ble slettet|Du slettet denne meldingen|Denne besked blev slettet|Du slettede denne besked",
  "Tämä viesti (?:on )?poistett[iu]i?n?|Poistit tämän viestin",
  "Ta wiadomość została usunięta|Usunąłeś tę wiadomość|Usunęłaś tę wiadomość",
  "Bu mesaj silindi|Bu mesajı sildiniz|Pesan ini (?:telah )?dihapus|Anda (?:telah )?menghapus pesan ini",
  "(?:Данное|Это) сообщение удалено|Вы удалили (?:данное|это) сообщение",
  "(?:この)?メッセージ(?:は削除されました|を削除しました)。?|[这此]条?消息已删除。?|你删除了这条消息。?|삭제된 메시지입니다|이 메시지를 삭제했습니다",
  "تم حذف هذه الرسالة|(?:لقد |أنت )?حذفت هذه الرسالة|(?:ה?הודעה (?:זו|הזו) נמחקה|מחקת את ההודעה הזו)",
);
const CALL = wholeLine(
  "Missed (?:group )?(?:voice|video) call(?:[,.] (?:Tap|Click) to call back)?",
  String.raw`(?:Voice|Video) call[,.] (?:\d+ (?:sec|min|hr)|No answer|Answered on other device)`,
  "Verpasster (?:Sprach|Video)anruf|(?:Llamada|Videollamada) perdida|Appel (?:vocal|vidéo) manqué",
  "مكالمة (?:صوتية|فيديو) فائتة",
);
const LOCATION = wholeLine(
  String.raw`\S{2,20} ?: https://maps\.google\.com/\?q=[-\d.,]+`,
  "live location shared|Live-Standort wird geteilt|تمت مشاركة الموقع المباشر",
);
const POLL =
  /^(?:POLL|UMFRAGE|ENCUESTA|SONDAGE|ENQUETE|SONDAGGIO|PEILING) ?:\n.*\n(?:OPTION|OPCIÓN|OPÇÃO|OPZIONE|OPTIE) ?:/;
/** A poll in any language: a heading, the question, and options that each count their votes. */
const ANY_POLL =
  /^[\p{Lu}\p{Lo}\p{M} ]{2,20}[:：]\n.*(?:\n[\p{Lu}\p{Lo}\p{M} ]{2,20}[:：].*[(（][^()\n]*\p{Nd}[^()\n]*[)）]){2,}$/u;
const NOTICE = /^(?:Messages and calls are end-to-end encrypted\. |Waiting for this message\. This may take a while)/;
const EDITED = new RegExp(
  `<(?:${[
    "This message was edited",
    "Diese Nachricht wurde bearbeitet",
    "Se editó este mensaje",
    "Ce message a été modifié",
    "Mensagem editada",
    "Questo messaggio è stato modificato",
    "Dit bericht is bewerkt",
    "تم تعديل هذه الرسالة",
  ].join("|")})\\.?>$|${GENERATED}<[^<>:]{5,50}>$`,
);
const DOCUMENT = /\.\w{2,5}(?: •.*)?$/;
/** Android puts its words for left-out media and for an edit in angle brackets, in every language. */
const BRACKETED = /(?:^|\s)<(\p{L}[\p{L}\p{M}\p{Cf} '’-]{3,60})[.。]?>$/u;
/** `Lease.pdf (file attached)`, in any language. */
const ATTACHED = /^(.+\.\w{2,5}) \([\p{L}\p{M} ]+\)$/u;
/** Since 2026 a forward is marked, and a caption or a document's name follows its marker on the same line. */
const FORWARDED =
  /^\[(?:Forwarded|Weitergeleitet|Reenviado|Transféré|Encaminhada|Reencaminhada|Inoltrato|Doorgestuurd|Diteruskan|İletildi|Переслано|تمت إعادة توجيهها)(?: many times)?\]/iu;
const LEADING_MARKER = /^(<[^<>\n]{3,100}>) +(?=\S)/;
const NAMED_FILE = /^<(?:do[ck]ument|contact)[^<>]*> +(?:.{1,200}?\.\w{2,5}(?: •.*)?(?=\s|$))/i;
/** In a language that is written from right to left, these stand around and inside WhatsApp's own words. */
const RIGHT_TO_LEFT = /[\u061C\u200F\u202A-\u202E]/g;
const LONGEST_MARKER = 400;

interface Signs {
  /** The file uses `GENERATED` as iOS does. */
  marked: boolean;
  /** The entry's line starts with it. */
  hasAttachment: boolean;
}

type Typed = { text: string } | { reason: SkipReason };

/** What a person typed in an entry, or why there is nothing. */
export function typedIn(written: string, signs: Signs): Typed {
  const plain = written.replace(RIGHT_TO_LEFT, "");
  if (plain === written) return readEntry(written, signs);
  const typed = readEntry(!signs.marked && written.startsWith("\u200F") ? GENERATED + plain : plain, signs);
  // People's own marks stay.
  return "text" in typed && typed.text === unmarked(plain) ? { text: unmarked(written) } : typed;
}

function readEntry(written: string, { marked, hasAttachment }: Signs): Typed {
  const body = withoutEditMarker(written.trimEnd(), marked);
  const text = unmarked(body);
  // Android writes "null" for a view-once photo.
  if (text === "null") return { reason: SKIPPED.media };
  if (FORWARDED.test(text)) return { reason: SKIPPED.forwarded };
  const marker2026 = LEADING_MARKER.exec(text)?.[1];
  if (marker2026 && MEDIA.test(marker2026))
    return captionOr(text.slice((NAMED_FILE.exec(text)?.[0] ?? marker2026).length).trim(), marker2026);
  const lineEnd = text.indexOf("\n");
  const firstLine = lineEnd === -1 ? text : text.slice(0, lineEnd);
  if (firstLine.length < LONGEST_MARKER) {
    const caption = text.slice(firstLine.length).trim();
    const isMedia = MEDIA.test(firstLine) || (!marked && isAndroidMedia(firstLine, caption, body));
    if (isMedia) return captionOr(caption, firstLine);
    if (LOCATION.test(firstLine) || POLL.test(text) || ANY_POLL.test(text)) return { reason: SKIPPED.app };
    if (DELETED.test(text)) return { reason: SKIPPED.deleted };
    if (CALL.test(text)) return { reason: SKIPPED.call };
    if (NOTICE.test(text)) return { reason: SKIPPED.notice };
  }
  if (marked && body.startsWith(GENERATED)) return { reason: hasAttachment ? SKIPPED.media : SKIPPED.notice };
  // iOS puts a caption, or a document's name, before the marker.
  const markAt = body.lastIndexOf(GENERATED);
  if (markAt === -1 || body.length - markAt > LONGEST_MARKER) return { text };
  const marker = unmarked(body.slice(markAt));
  if (!MEDIA.test(marker) && !(marked && hasAttachment && !marker.includes("\n"))) return { text };
  const before = unmarked(body.slice(0, markAt));
  return before.length < LONGEST_MARKER && DOCUMENT.test(before) ? { reason: SKIPPED.media } : { text: before };
}

/** A marker that is the whole message stands for media, and is left. */
function withoutEditMarker(body: string, marked: boolean): string {
  if (!body.endsWith(">")) return body;
  const markerAt = body.search(EDITED);
  const at = markerAt === -1 && !marked ? bracketedAt(body) : markerAt;
  return at > 0 && unmarked(body.slice(0, at)) !== "" ? body.slice(0, at) : body;
}

function isAndroidMedia(line: string, caption: string, body: string): boolean {
  if (bracketedAt(line) === 0) return true;
  const file = ATTACHED.exec(line)?.[1];
  return file !== undefined && (body.startsWith(GENERATED) || caption === file);
}

/** Where WhatsApp's words in angle brackets start, if the text ends in some, or else -1. */
function bracketedAt(text: string): number {
  const found = BRACKETED.exec(text);
  if (!found) return -1;
  const words = (found[1] as string).split(" ");
  // People write <sigh>, <Jo Smith> and <insert joke here>. WhatsApp writes a phrase, and its English is known.
  const isPhrase = words.slice(1).some((word) => /^\p{Ll}/u.test(word)) || /\p{Lo}/u.test(words.join(""));
  const isEnglish = words.some((word) => /^(?:insert|here|the|this|that|you|your|my|and|of|with)$/i.test(word));
  const isLowerAscii = /^[a-z ]+$/.test(words.join(" ")) && !words.some((word) => /^(?:medi|mes)/.test(word));
  return isPhrase && !isEnglish && !isLowerAscii ? found.index : -1;
}

/** Android puts a caption under the marker, and under a document its name once more. */
function captionOr(caption: string, marker: string): Typed {
  return caption === "" || marker.startsWith(`${caption} (`) ? { reason: SKIPPED.media } : { text: caption };
}

/** Mentions come wrapped in U+2068 and U+2069. */
function unmarked(text: string): string {
  return text.replace(/[\u200E\u2068\u2069\uFEFF]/g, "").trim();
}
