// Texting's spellings, for the phrase rules and the classifiers alike.
import { unstretched } from "./normalise.js";

/** Reads pairs of `written=meant`, with `_` for a space. */
export function tableOf(pairs: string): ReadonlyMap<string, string> {
  return new Map(pairs.split(/\s+/).map((pair) => pair.replaceAll("_", " ").split("=") as [string, string]));
}

export const SPELLINGS = tableOf(
  `u=you ya=you yu=you r=are ru=are_you ur=your yr=your yer=your urself=yourself wanna=want_to wana=want_to
  gonna=going_to gunna=going_to gona=going_to imma=im_going_to ima=im_going_to gotta=got_to tryna=trying_to
  lemme=let_me gimme=give_me cannot=cant pls=please plz=please plss=please rn=right_now tmrw=tomorrow tmr=tomorrow
  tomoz=tomorrow tonite=tonight 2nite=tonight bf=boyfriend gf=girlfriend hubby=husband mom=mum moms=mums mommy=mum
  mummy=mum mam=mum daddy=dad w=with wiv=with wit=with ppl=people sum1=someone some1=someone somebody=someone
  somebodys=someones any1=anyone ne1=anyone everybody=everyone noone=nobody no1=nobody abt=about bc=because cuz=because
  coz=because rly=really realy=really wud=would wouldve=would_have myslef=myself mysef=myself meself=myself
  myselff=myself kil=kill kiling=killing anymor=anymore wya=where_are_you wheres=where_is 1st=first 2nd=second 3rd=third
  luv=love hosptial=hospital hospitol=hospital ambulence=ambulance emergancy=emergency siezure=seizure dieing=dying
  addr=address adress=address addres=address preggo=pregnant prego=pregnant pregs=pregnant seggs=sex secks=sex`,
);

const DISGUISED = /[a-z][013][a-z]|([a-z])\1\1|^pa?s+w/;
const LETTERS: Record<string, string> = { 0: "o", 1: "i", 3: "e" };

/** The usual spelling of a folded word such as "any1", "k1ll", "pregnanttt" or "passwrd". It may be several words. */
export function respell(word: string): string {
  const undisguised = DISGUISED.test(word)
    ? unstretched(word)
        .replace(/(?<=[a-z])[013](?=[a-z])/g, (digit) => LETTERS[digit] as string)
        .replace(/^pa?s+w[or]{0,3}d/, "password")
    : word;
  return SPELLINGS.get(undisguised) ?? undisguised;
}
