// Given silence or noise, a transcriber writes what ends the videos that it learned from.

import { bare } from "../text/normalise.js";

/** Patterns are spelled properly, and matched without their accents. */
const folded = ({ source }: RegExp): RegExp => new RegExp(source.replace(/[^ -~]+/g, bare).normalize(), "u");

const OUTRO = folded(
  /^(?:thanks? (?:you )?(?:all |so much |very much )?for (?:watching|listening|viewing)|(?:please |and )?(?:(?:dont forget to |remember to )?(?:like |comment |share |and )*subscribe)|see you (?:in the )?next (?:video|episode)|gracias por ver|suscríbete|merci davoir regard|abonnez vous|(?:vielen )?danke? fürs? (?:das )?zuschauen|grazie per (?:aver guardato|la visione)|obrigad[oa] por assistir|bedankt voor het kijken|kiitos (?:kun katsoit|katsomisesta)|terima kasih (?:telah|sudah) menonton|cảm ơn các bạn đã (?:theo dõi|xem)|ευχαριστώ που παρακολουθήσατε|děkuji za zhlédnutí|köszönöm hogy megnézt\S+|mulțumesc pentru vizionare|takk for at du så|tack för att du tittade|dziękuję za (?:oglądanie|obejrzenie)|izlediğiniz için|спасибо за просмотр|продолжение следует|дякую за перегляд|ご視聴|チャンネル登録|시청해 ?주셔서|구독과 좋아요|[谢謝]{2}[观觀]看|感[谢謝][观觀收]看|[请請]不吝[点點][赞贊]|شكرا (?:على |لل)(?:ال)?مشاهدة|اشتركوا في القناة)/u,
);
const CREDIT = folded(
  /amara org|^(?:subtitles?|subs|captions?|captioning|transcri(?:bed|ption)|translated) (?:\w+ )?by |^(?:subtítulos|sous titr\S+|untertitel\S*|sottotitoli|legendas|ondertitel\S*|napisy|tekst(?:ing|itys|et)|undertekst\S*|textning|titulky|υπότιτλοι|ترجمة|[mks]b[cs] 뉴스|субтитры|редактор субтитров|altyaz[ıi]|字幕)(?: |由|$)/u,
);
/** What may follow an outro's first words, as in "to my channel". Anything else is a person speaking. */
const REST_OF_OUTRO = folded(
  /^(?: (?:and|to|my|our|this|the|channel|video|for|more|videos|please|subscribe|like|everyone|guys|bye|see|you|next|time|in|one|ill|el|al|canal|vídeo|cette|la|vidéo|på|teşekkür(?:ler)?|ederim))*$|^é(?: cette vidéo)?$|^[^a-zа-я]{0,40}$/u,
);

/** Whether a transcript holds nothing that the sender said. */
export function isInventedSpeech(transcript: string): boolean {
  const sentences = bare(transcript)
    .normalize()
    .replace(/[[(][^\])]{0,40}[\])]/g, (note) =>
      /musi|silence|blank|noise|applause|inaudible|音楽|音乐/.test(note) ? "" : note,
    )
    .split(/[.!?。\n]+(?!org)/)
    .map((sentence) => sentence.replace(/[^\p{L}\p{N}]+/gu, " ").trim())
    .filter(Boolean);
  const isStock = (sentence: string): boolean =>
    CREDIT.test(sentence) || (OUTRO.test(sentence) && REST_OF_OUTRO.test(sentence.replace(OUTRO, "")));
  const said = sentences.filter((sentence) => !isStock(sentence));
  // "Thanks for listening" alone is something that friends do say.
  if (sentences.length === 1 && /for listening$/.test(sentences[0] ?? "")) return false;
  // With nothing to go on, it gets stuck on one phrase.
  if (said.length > 3 && new Set(said).size === 1) return true;
  return said.every(
    (sentence) => sentence === "you" || (said.length < sentences.length && /^(?:bye|thank you)+$/.test(sentence)),
  );
}
