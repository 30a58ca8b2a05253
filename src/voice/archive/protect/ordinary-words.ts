import { isOrdinaryWord, wordSet } from "../../../text/dictionary.js";
import { isSmallTalk } from "../../small-talk.js";

/**
 * What a word in a contact's name is to everybody else:
 * "name" (Priya) is nothing else, "either" (Will) depends on its sentence, "word" (Pizza) is ordinary,
 * and "role" (Mum) is what anybody might call somebody.
 */
export type WordKind = "name" | "either" | "word" | "role";

/** In the dictionary, but in a text nearly always a person. */
const NAMES = wordSet(`
  bob ken harry peter sally maria martin victor matt mike heather carol jay lee dean earl jack nick smith sandy laurel
  murphy jasmine rosemary marina eddy sherry tammy teddy wally jean jimmy bobby billy tom joe john ben dan sam tony ed
`);

const EITHER = wordSet(`
  will may mark bill rose grace joy hope faith summer autumn april june august drew grant miles guy art sue pat frank
  dawn amber chase ray don kit chuck rich gene cliff penny crystal norm sky river rob eve lily daisy ruby holly ivy iris
  olive pearl violet hunter robin max josh hazel poppy ginger basil sage cherry candy honey melody harmony destiny
  angel christian brook clay cole colt dale dash dick duke fern flora forest glen heath hank jade lance lane mason misty
  mercy charity page piper rain reed rock rocky rod rusty scarlet star stone storm sunny tanner trinity wade ward
  willow woody wren bee dot cat kitty ash buck bud bunny carter cooper chip em fay gay hale herb king liberty
  patience precious prince raven rowan rex sonny van viola jewel opal coral fox wolf bear blaze ace roman major win
  sun moon song
`);

const ROLES = wordSet(`
  mum mom mummy mommy mam mama mamma ma mother dad daddy papa pa pop pops father gran granny grandma grandad granddad
  grandpa nan nana nanna aunt auntie aunty uncle cousin sis sister bro brother son daughter wife wifey husband hubby
  hun hon bae bestie dawg homie amigo amiga chica sweetie cutie yall peeps lads babe babes baby love darling boss family friend friends home work me you owner unknown unnamed user mr mrs ms miss dr prof
  sir jr sr the and of with de da do dos del della di du la le el von der den bin ibn
  monday tuesday wednesday thursday friday saturday sunday christmas chat group sms mms imessage whatsapp telegram
  messenger instagram facebook iphone android google apple amazon uber netflix uni bff ice voicemail
`);

export function kindOf(word: string): WordKind {
  if (NAMES.has(word)) return "name";
  if (ROLES.has(word) || word.length < 2) return "role";
  if (EITHER.has(word)) return "either";
  return isOrdinaryWord(word) || isSmallTalk(word) ? "word" : "name";
}
