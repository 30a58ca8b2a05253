// What WhatsApp writes into an export in its own words, in the languages that it is known for.
import { SKIPPED, type SkipReason } from "./archive.js";

/** iOS puts this left-to-right mark before all that it generates, in every language. */
export const GENERATED = "\u200E";

const anyOf = (...patterns: string[]) => new RegExp(`^(?:${patterns.join("|")})\\.?$`, "i");

const MEDIA = anyOf(
  "<[^<>]{0,30}(?:omitted|ausgeschlossen|weggelassen|omitid[oa]|omis|omess[io]|weggelaten|ocult[ao])>",
  "<(?:Без медиафайлов|Medya dahil edilmedi|Pominięto multimedia|Media tidak disertakan)>",
  "<(?:attached|Anhang|adjunto|pièce jointe|anexado|allegato|bijlage) ?: [^<>]+>",
  "(?:image|video|video note|audio|sticker|GIF|document|Contact card) omitted",
  "(?:Bild|Video|Audio|Sticker|GIF|Dokument|Kontaktkarte|afbeelding|document) (?:weggelassen|weggelaten)",
  "(?:imagen|imagem|v[ií]deo|[aá]udio|sticker|figurinha|GIF|documento) (?:omitid|ocultad)[oa]",
  "(?:image|vidéo|audio|sticker|GIF|document) (?:absente?|omise?|retiré)",
  "(?:immagine|video|audio|sticker|GIF|documento) omess[oa]",
  String.raw`.+\.\w{2,5} \((?:file attached|Datei angehängt|archivo adjunto|fichier joint|arquivo anexado|file allegato|bestand bijgevoegd)\)`,
  String.raw`[A-Z]{3}-\d{8}-WA\d+\.\w* \([^()]+\)`,
);
const DELETED = anyOf(
  "This message was deleted(?: by admin.*)?|You deleted this message(?: as admin)?",
  "Diese Nachricht wurde gelöscht|Du hast diese Nachricht gelöscht",
  "Se eliminó este mensaje|Eliminaste este mensaje|Este mensaje fue eliminado",
  "Ce message a été supprimé|Vous avez supprimé ce message",
  "Mensagem apagada|Esta mensagem foi apagada|Você apagou esta mensagem",
  "Questo messaggio è stato eliminato|Hai eliminato questo messaggio",
  "Dit bericht is verwijderd|(?:Je|U) hebt dit bericht verwijderd",
);
const CALL = anyOf(
  "Missed (?:group )?(?:voice|video) call(?:[,.] (?:Tap|Click) to call back)?",
  String.raw`(?:Voice|Video) call[,.] (?:\d+ (?:sec|min|hr)|No answer|Answered on other device)`,
  "Verpasster (?:Sprach|Video)anruf|(?:Llamada|Videollamada) perdida|Appel (?:vocal|vidéo) manqué",
);
const LOCATION = anyOf(
  String.raw`\S{2,20} ?: https://maps\.google\.com/\?q=[-\d.,]+`,
  "live location shared|Live-Standort wird geteilt",
);
const POLL =
  /^(?:POLL|UMFRAGE|ENCUESTA|SONDAGE|ENQUETE|SONDAGGIO|PEILING) ?:\n.*\n(?:OPTION|OPCIÓN|OPÇÃO|OPZIONE|OPTIE) ?:/;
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
  ].join("|")})\\.?>$|${GENERATED}<[^<>:]{5,50}>$`,
);
const DOCUMENT = /\.\w{2,5}(?: •.*)?$/;
const LONGEST_MARKER = 400;

/** What a person typed in an entry, or why there is nothing. `marked`: the file uses `GENERATED` as iOS does. */
export function typedIn(body: string, marked: boolean): { text: string } | { reason: SkipReason } {
  const text = unmarked(body.trimEnd().replace(EDITED, ""));
  // Android writes "null" for a view-once photo.
  if (text === "null") return { reason: SKIPPED.media };
  const lineEnd = text.indexOf("\n");
  const firstLine = lineEnd === -1 ? text : text.slice(0, lineEnd);
  if (firstLine.length < LONGEST_MARKER) {
    if (MEDIA.test(firstLine)) return captionOr(text.slice(firstLine.length).trim(), firstLine);
    if (LOCATION.test(firstLine) || POLL.test(text)) return { reason: SKIPPED.app };
    if (DELETED.test(text)) return { reason: SKIPPED.deleted };
    if (CALL.test(text)) return { reason: SKIPPED.call };
    if (NOTICE.test(text)) return { reason: SKIPPED.notice };
  }
  if (marked && body.startsWith(GENERATED)) return { reason: SKIPPED.notice };
  // iOS puts a caption, or a document's name, before the marker.
  const markAt = body.lastIndexOf(GENERATED);
  if (markAt === -1 || body.length - markAt > LONGEST_MARKER) return { text };
  if (!MEDIA.test(unmarked(body.slice(markAt)))) return { text };
  const before = unmarked(body.slice(0, markAt));
  return before.length < LONGEST_MARKER && DOCUMENT.test(before) ? { reason: SKIPPED.media } : { text: before };
}

/** Android puts a caption under the marker, and under a document its name once more. */
function captionOr(caption: string, marker: string): { text: string } | { reason: SkipReason } {
  return caption === "" || marker.startsWith(`${caption} (`) ? { reason: SKIPPED.media } : { text: caption };
}

/** Mentions come wrapped in U+2068 and U+2069. */
function unmarked(text: string): string {
  return text.replace(/[\u200E\u2068\u2069\uFEFF]/g, "").trim();
}
