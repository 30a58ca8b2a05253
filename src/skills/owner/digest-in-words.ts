// The digest as one message, for a phone.

import type { Digest, Entry } from "../../people/digest.js";
import type { Uses } from "../../service.js";
import { bothEnds } from "../../text/cut.js";
import { quoted, untappable } from "../../text/quote.js";

const ASKS: Record<string, string> = {
  invitation: "invited you",
  question: "asked",
  wanted: "wants you",
  relay: "wrote",
};
const FLAGS = { helpline: "was given a helpline", low: "seems low", unanswered: "got no answer" };
const THE_REST = "The rest is in the console.";

/** Where each segment costs money, and where it is free. */
const LENGTHS = { paid: { all: 900, quote: 100 }, free: { all: 3800, quote: 240 } };

/** What matters least comes last, and is what a long day loses. `withoutWords` is for a carrier that refuses it. */
export async function digestInWords({ safety }: Uses<"safety">, { waiting, friends, best }: Digest, isPaid: boolean) {
  const length = LENGTHS[isPaid ? "paid" : "free"];
  // It comes unasked, and shows on a locked screen.
  const quote = async (words: string): Promise<string> =>
    (await safety.mayRepeat(words)) ? quoted(bothEnds(words, length.quote)) : "(in the console)";
  const about = async ({ label, flags, news }: Entry): Promise<string> => {
    const quotes = (await Promise.all(news.map(quote))).join(" ");
    return `${[untappable(label), flags.map((flag) => FLAGS[flag]).join(" and ")].join(" ").trim()}${quotes ? `: ${quotes}` : "."}`;
  };
  const also = async ({ label, line, notes, news }: Entry): Promise<string[]> => {
    const said = line ? await quote(line) : news.length === 0 && notes[0] ? `noted ${await quote(notes[0])}` : "";
    return said ? [`${untappable(label)}: ${said}`] : [];
  };
  const who = friends.map(({ label, texts }) => `${untappable(label)} (${texts})`).join(", ");
  const sections: [string, string[]][] = [
    ["News", await Promise.all(friends.filter(({ news, flags }) => news.length + flags.length > 0).map(about))],
    [
      "Awaiting your answer",
      await Promise.all(
        waiting.map(
          async ({ label, kind, words }) =>
            `${untappable(label)} ${ASKS[kind]}${words ? `: ${await quote(words)}` : "."}`,
        ),
      ),
    ],
    ["Who wrote", who ? [who, ...(await Promise.all(friends.map(also))).flat()] : []],
    [
      "Best exchange",
      best ? [`${untappable(best.label)}: ${await quote(best.said)}\nStand-in: ${await quote(best.reply)}`] : [],
    ],
  ];

  const title = "Understudy: your digest.";
  let [text, isCut] = [who ? title : `${title} Nobody has written.`, false];
  for (const [heading, lines] of sections) {
    let before = `\n\n${heading}`;
    for (const line of lines) {
      const longer = `${text}${before}\n${line}`;
      if (longer.length + THE_REST.length + 2 > length.all) isCut = true;
      else [text, before] = [longer, ""];
    }
  }
  const counts = `Friends who wrote: ${friends.length}. Awaiting your answer: ${waiting.length}.`;
  return { text: isCut ? `${text}\n\n${THE_REST}` : text, withoutWords: `${title} ${counts} ${THE_REST}` };
}
