// Pet names and swearing, which suit some friends and not others.

import { wordSet } from "../text/dictionary.js";
import { unstretched, wordsOf } from "../text/normalise.js";

const PET_NAMES = wordSet(`
  babe babes baby bae bestie boo bro bruh bruv bud buddy darling dear dude fam hon honey hun lad love lovely man mate pal sis
  sweetheart sweetie x xx xxx xo xoxo 😘 😍 🥰 💋 😏
`);
const SWEARING =
  /^(?:(?:mother)?fuck\w*|f+k\w*|(?:bull)?shit(?:s|e|ty|ting|head)?|(?:god)?damn(?:ed|it)?|crap(?:py)?|bitch\w*|bastards?|ass(?:hole)?s?|arse(?:d|hole)?|piss(?:ed|ing)?|bollocks|bloody|bugger\w*|cunts?|twats?|wank\w*|dick(?:head)?s?|pricks?|wtf|ffs|stfu|lmfao+|af|joder|mierda|putas?|merd[ae]|porra|caralho|foda|schei(?:ss|ß)e?|putain|cazzo)$/;

export function isSwearing(word: string): boolean {
  return SWEARING.test(word) || SWEARING.test(unstretched(word));
}

function isFamiliar(word: string): boolean {
  return PET_NAMES.has(word) || PET_NAMES.has(unstretched(word)) || isSwearing(word);
}

export function hasFamiliarWord(text: string): boolean {
  return wordsOf(text).some(isFamiliar);
}
