import type { Language } from "../../classifier/language.js";
import { fillNotice } from "../text/prompts.js";

/** A number to call, unless it takes texts only. */
export interface Contact {
  number: string;
  name?: string;
  texts?: "also" | "only";
  /** What the first text must say. */
  keyword?: string;
  service?: "ambulance" | "police";
}

interface Lines {
  crisis: Contact[];
  abuse?: Contact[];
  emergency: Contact[];
}

const call = (...numbers: string[]): Contact[] => numbers.map((number) => ({ number }));
const named = (name: string, number: string): Contact[] => [{ name, number }];
const callOrText = (number: string): Contact[] => [{ number, texts: "also" }];

const ANYWHERE = call("112", "911");

// biome-ignore format: a table
export const HELPLINES: Record<string, Lines> = {
  US: { crisis: callOrText("988"), abuse: [{ number: "1-800-799-7233" }, { number: "88788", texts: "only", keyword: "START" }], emergency: call("911") },
  CA: { crisis: callOrText("988"), emergency: call("911") },
  GB: { crisis: named("Samaritans", "116 123"), abuse: call("0808 2000 247"), emergency: call("999") },
  IE: { crisis: named("Samaritans", "116 123"), abuse: call("1800 341 900"), emergency: call("112", "999") },
  AU: { crisis: named("Lifeline", "13 11 14"), abuse: call("1800 737 732"), emergency: call("000") },
  NZ: { crisis: callOrText("1737"), abuse: call("0800 456 450"), emergency: call("111") },
  IN: { crisis: named("Tele MANAS", "14416"), abuse: call("181"), emergency: call("112") },
  ZA: { crisis: call("0800 567 567"), abuse: call("0800 428 428"), emergency: call("112") },
  DE: { crisis: call("0800 111 0 111"), abuse: call("116 016"), emergency: call("112") },
  FR: { crisis: call("3114"), abuse: call("3919"), emergency: call("112") },
  ES: { crisis: call("024"), abuse: call("016"), emergency: call("112") },
  PT: { crisis: named("SNS 24", "808 24 24 24"), abuse: call("800 202 148"), emergency: call("112") },
  IT: { crisis: call("02 2327 2327"), abuse: call("1522"), emergency: call("112") },
  NL: { crisis: call("113"), abuse: call("0800 2000"), emergency: call("112") },
  BR: { crisis: named("CVV", "188"), abuse: call("180"), emergency: [{ number: "192", service: "ambulance" }, { number: "190", service: "police" }] },
  MX: { crisis: call("800 911 2000"), emergency: call("911") },
};

/** Phrases for the crisis notices. In English each completes "Please ___", in the GSM alphabet. */
export interface Helplines {
  crisis: string;
  abuse: string;
  /** The crisis line, to follow `abuse`. Empty if that would say something twice. */
  talk: string;
  emergency: string;
  /** Every number that they may name. */
  contacts: Contact[];
}

/**
 * Where to send someone in this country (ISO 3166, two letters). If it is only a guess, the directory is given too.
 * With no country, the directory is followed by the line of the owner's `home`, named as such.
 */
export function helplineFor(
  country: string | undefined,
  language: Language | null = "en",
  { isGuess = false, home = "" } = {},
): Helplines {
  const say = (name: string, values = {}): string => fillNotice(`helpline/${name}`, language, values);
  const either = (phrases: string[]): string => phrases.filter(Boolean).join(` ${say("or")} `);
  const reach = (contacts: Contact[] = []): string =>
    either(contacts.map((one) => say(one.texts ? `texts-${one.texts}` : "call", one)));

  const [theirs, owners] = [HELPLINES[country?.toUpperCase() ?? ""], country ? undefined : HELPLINES[home]];
  const directory = say("directory");
  const abroad = (contacts?: Contact[]): string =>
    contacts
      ? say("abroad", {
          line: reach(contacts),
          country: new Intl.DisplayNames(language ?? "en", { type: "region" }).of(home),
        })
      : "";
  const help = (kind: "crisis" | "abuse"): string =>
    theirs?.[kind]
      ? either([reach(theirs[kind]), isGuess ? directory : ""])
      : either([directory, abroad(owners?.[kind] ?? owners?.crisis)]);
  const emergency = theirs?.emergency ?? ANYWHERE;
  const numbers = either(emergency.map(({ number, service }) => (service ? say(service, { number }) : number)));
  const { crisis = [], abuse = [] } = theirs ?? owners ?? {};
  return {
    crisis: help("crisis"),
    abuse: help("abuse"),
    talk: reach(theirs?.crisis),
    emergency: say(theirs ? "emergency" : "emergency-anywhere", { numbers }),
    contacts: [...crisis, ...abuse, ...emergency],
  };
}
