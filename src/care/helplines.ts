import type { Language } from "../../classifier/language.js";

/** Each completes "Please ___", in the GSM alphabet. */
export interface Helplines {
  crisis: string;
  abuse: string;
  emergency: string;
}

const ANYWHERE: Helplines = {
  crisis: "find a helpline at findahelpline.com",
  abuse: "find a helpline at findahelpline.com",
  emergency: "call your local emergency number",
};

const BY_COUNTRY: Record<string, Partial<Helplines>> = {
  US: { crisis: "call or text 988", abuse: "call 1-800-799-7233 or text START to 88788", emergency: "call 911" },
  CA: { crisis: "call or text 988", emergency: "call 911" },
  GB: { crisis: "call Samaritans on 116 123", abuse: "call 0808 2000 247", emergency: "call 999" },
  IE: { crisis: "call Samaritans on 116 123", abuse: "call 1800 341 900", emergency: "call 112 or 999" },
  AU: { crisis: "call Lifeline on 13 11 14", abuse: "call 1800 737 732", emergency: "call 000" },
  NZ: { crisis: "call or text 1737", abuse: "call 0800 456 450", emergency: "call 111" },
  IN: { crisis: "call Tele MANAS on 14416", abuse: "call 181", emergency: "call 112" },
  ZA: { crisis: "call 0800 567 567", abuse: "call 0800 428 428", emergency: "call 112" },
  DE: { crisis: "call 0800 111 0 111", abuse: "call 116 016", emergency: "call 112" },
  FR: { crisis: "call 3114", abuse: "call 3919", emergency: "call 112" },
  ES: { crisis: "call 024", abuse: "call 016", emergency: "call 112" },
  PT: { crisis: "call SNS 24 on 808 24 24 24", abuse: "call 800 202 148", emergency: "call 112" },
  IT: { crisis: "call 02 2327 2327", abuse: "call 1522", emergency: "call 112" },
  NL: { crisis: "call 113", abuse: "call 0800 2000", emergency: "call 112" },
  BR: { crisis: "call CVV on 188", abuse: "call 180", emergency: "call 192 (ambulance) or 190 (police)" },
  MX: { crisis: "call 800 911 2000", emergency: "call 911" },
};

const NUMBER = /\d[\d -]*\d/g;

/** Where to send someone in this country (ISO 3166, two letters). In other languages each is only a number or an address. */
export function helplineFor(country: string | undefined, language: Language | null = "en"): Helplines {
  const lines = { ...ANYWHERE, ...BY_COUNTRY[country?.toUpperCase() ?? ""] };
  if (!language || language === "en") return lines;
  const bare = (line: string): string => line.replace(/^.* on /, "").match(NUMBER)?.[0] ?? "findahelpline.com";
  return {
    crisis: bare(lines.crisis),
    abuse: bare(lines.abuse),
    emergency: lines.emergency.match(NUMBER)?.join(" / ") ?? "",
  };
}
