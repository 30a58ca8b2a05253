// The parts of a bubble whose case and punctuation carry meaning, and so are left as the model wrote them.

const ADDRESS = /\S*(?:[/@]|\w\.\p{L}{2})\S*|#\S+/u;
const EMOTICON = /(?<!\S)(?:[:;=<]\S{1,3}|[xX][DP]+|D:|\S+_\S+)(?!\S)/u;
const QUOTATION = /"[^"]+"|[“„][^“”]+[“”]|«[^«»]+»/u;
/** It captures, so splitting by it puts the literal parts at the odd places. */
export const LITERAL = new RegExp(`(${[QUOTATION, ADDRESS, EMOTICON].map(({ source }) => source).join("|")})`, "gu");

/** Up to three words that do not begin a clause. */
const ITEM = String.raw`(?!(?:i|im|you|we|it|its|he|she|they|that|thats|but|so|and|lol|haha)\b)[^\s,.!?]+(?: [^\s,.!?]+){0,2}`;
const LIST = new RegExp(`, ${ITEM}(?:,? (?:and|or|&|y|o|e|et|ou|und|oder) ${ITEM}|, ${ITEM}(?:[,.!?]|$))`, "iu");

/** As "tea, coffee or juice", where each comma is needed. */
export function hasList(text: string): boolean {
  return LIST.test(text);
}

export function isInLiteral(text: string, place: number): boolean {
  return [...text.matchAll(LITERAL)].some(({ index, 0: part }) => index <= place && place < index + part.length);
}
