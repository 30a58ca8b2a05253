// What Messenger and Instagram write in a message's place: by its shape where it has one, or else by language.
import { SKIPPED, type SkipReason } from "./archive.js";
import { EMOJI } from "./reactions.js";

const anyOf = (...patterns: string[]) => new RegExp(`^(?:${patterns.join("|")})[.。]?$`, "iu");

/** These need no name before them. ☺ stands for any one emoji. */
const REACTION = anyOf(
  "Liked a message|Reacted ☺ to your message|A aimé un message|A réagi (?:avec |par )?☺ à votre message",
  "Le gust[óa] un mensaje|Indicó que le gusta un mensaje|(?:Reaccionó|Ha reaccionado) (?:con ☺ a tu mensaje|a tu mensaje con ☺)",
  "Curtiu uma mensagem|Gostou de uma mensagem|Reagiu (?:com )?☺ [àa] [st]ua mensagem",
  "Gefällt eine Nachricht|Hat eine Nachricht (?:geliked|mit .Gefällt mir. markiert)|Hat mit ☺ auf deine Nachricht reagiert",
  'Ha messo "?Mi piace"? a un messaggio|Ha (?:aggiunto la reazione|reagito con) ☺ al tuo messaggio',
  "(?:Vindt|Vond) een bericht leuk|Heeft (?:met ☺ gereageerd|gereageerd met ☺) op je bericht",
  "Gillade ett meddelande|Likte en melding|Syntes godt om en besked|Tykkäsi viestistä|Polubi\\S+ wiadomość|Bir mesajı beğendi",
  "Menyukai (?:sebuah )?pesan|Đã thích một tin nhắn|(?:Нравится|Понравилось) сообщение|أعجب(?:ته|تها)? ب?رسالة|ถูกใจข้อความ",
  "メッセージに「?いいね！?」?しました|메시지를 좋아합니다|赞了一?条?消息|[对對]訊息[说說]讚",
);
const CALL_ENDED = anyOf(
  "(?:The )?(?:video|audio) (?:chat|call) ended|(?:Appel (?:audio|vidéo)|Discussion vidéo) terminée?",
  "(?:Videochat|Audioanruf|Videoanruf) (?:wurde )?beendet|(?:Videochat|Videollamada|Llamada(?: de audio)?) finalizad[oa]",
  "(?:Ligação|Chamada|Bate-papo) de (?:vídeo|áudio|voz) (?:encerrad|terminad)[ao]|(?:Videochiamata|Chiamata audio) terminata",
  "(?:Videochat|Audiogesprek) beëindigd|(?:Видеочат|Аудиозвонок) заверш[её]н|การโทรด้วยเสียงสิ้นสุดลงแล้ว",
);
const QUIET_MODE =
  /^[\w.]+ .*(?:notifi|benachrichtig|melding|уведомлен).*(?:quiet mode|sleep mode|mode silencieux|modo silencioso|Ruhemodus|modalità (?:silenziosa|non disturbare)|stille modus|тихий режим|режим тишины).{0,20}\.$/iu;
/** These follow "You" or the sender's name. */
const ACTIONS: [RegExp, SkipReason][] = [
  [REACTION, SKIPPED.reaction],
  [
    anyOf(
      "(?:sent (?:an attachment|a (?:photo|video|sticker|GIF|link|reel|post|voice message|(?:live )?location)|\\d+ photos)|shared a (?:story|post|reel))\\.",
      "(?:a|avez) (?:envoyé une pièce jointe|partagé une story)|(?:envió|ha enviado|enviaste|has enviado) un archivo adjunto",
      "(?:enviou|enviaste) um anexo|compartilhou um story|has?t (?:einen Anhang gesendet|eine Story geteilt)",
      "hai? inviato un allegato|(?:heeft|hebt) een bijlage (?:verzonden|gestuurd)|отправил(?:и|а|\\(-а\\))? вложение",
    ),
    SKIPPED.media,
  ],
  [
    anyOf(
      "(?:started|joined|missed) (?:an? |the |your )(?:video |audio )?(?:call|chat)(?: from .+)?|called you",
      "(?:a|avez) (?:lancé|démarré|commencé|manqué) une? (?:appel (?:audio|vidéo)|discussion vidéo)",
      "(?:inició|iniciaste|perdiste) una? (?:videochat|videollamada|llamada de audio)|(?:iniciou|perdeu) uma (?:ligação|chamada) de \\S+",
      "has?t einen (?:Videochat|Audioanruf|Videoanruf) (?:gestartet|verpasst)|hai? avviato una (?:videochiamata|chiamata audio)",
    ),
    SKIPPED.call,
  ],
  [/^unsent a message\.?$/, SKIPPED.deleted],
  [
    /^(?:left the group|(?:added|removed) .+ (?:to|from) the group|named the group .+|changed the (?:group photo|(?:chat )?theme.*)|set (?:the|your|his|her|their) (?:own )?(?:nickname|emoji|quick reaction) .+|pinned a message|are now connected on Messenger)\.$/,
    SKIPPED.notice,
  ],
];
const YOU = ["You", "Vous", "Du", "Você", "Tú", "Je", "Вы"];
/** Meta's English is known, so an English sentence that is not among the above was typed. */
const ENGLISH = /\b(?:the|this|that|it|you|your|my|and|with|is|at|look|so)\b/i;
const LONGEST_LINE = 300;

/** `isShare`: it comes with a post, a reel or a story. */
export function whyGenerated(written: string, sender: string, isShare: boolean): SkipReason | undefined {
  if (written.length > LONGEST_LINE) return undefined;
  const text = written
    .replace(/[\u200E\u200F]/g, "")
    .replace(EMOJI, "☺")
    .replace(/\s/g, " ")
    .trim();
  // A person who types these words does not start with a capital, and stop there.
  const isSentence = !/^\p{Ll}/u.test(text);
  if (isSentence && REACTION.test(text)) return SKIPPED.reaction;
  if (isSentence && CALL_ENDED.test(text)) return SKIPPED.call;
  if (QUIET_MODE.test(text)) return SKIPPED.notice;
  const actor = [...YOU, sender, sender.split(" ", 1)[0]].find((name) => text.startsWith(`${name} `));
  // Some languages leave "you" out.
  const action = actor
    ? text.slice(actor.length).trim()
    : isSentence && /^(?:Enviaste|Hai|Has|Iniciaste) /.test(text) && text;
  const reason = action ? ACTIONS.find(([words]) => words.test(action))?.[1] : undefined;
  if (reason || !isShare) return reason;
  // "You sent an attachment.", in any language.
  const isOneClause = /^[^.,!?☺/]{6,80}[.。।۔]$/u.test(action || text) && /\p{Lo}|\S \S+ \S/u.test(text);
  return isOneClause && (isSentence || actor) && !ENGLISH.test(text) ? SKIPPED.media : undefined;
}

/** "Reacted 😂 to your message ", in any language, has one emoji among words and a space at its end. Gives that emoji. */
export function mayAnnounce(text: string): string | undefined {
  if (text.length > 80 || !/^[\p{Lu}\p{Lo}][^,!?\n]*[\p{L}\p{M}] $/u.test(text) || ENGLISH.test(text)) return undefined;
  const emoji = EMOJI.exec(text)?.[0];
  return emoji && !EMOJI.test(text.replace(emoji, "")) ? emoji : undefined;
}
