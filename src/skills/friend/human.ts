import { z } from "zod";
import type { RecogniseContext } from "../api/skill.js";
import { defineSkill } from "../api/skill.js";
import { translated } from "../api/wording.js";

export const human = defineSkill({
  key: "human",
  about:
    "They need the real person and not the stand-in: urgent or grave news, or asking for something to be passed on.",
  examples: ["I need to talk to the real you", "Dad's in hospital, call me", "let them know that I'm running late"],
  variables: z.object({
    message: z
      .string()
      .optional()
      .meta({ description: "what they want passed on, copied word for word from their text" }),
  }),
  slash: { usage: translated("human/usage"), pattern: /^\/human\b ?(?<message>.*)$/i },
  alwaysOn: true,
  recognise: messageIn,
  async handle({ message }, { words }) {
    if (!message || /^\W*(?:please|pls|now)?\W*$/i.test(message.replace(/\P{ASCII}/gu, "a")))
      return (sender) => sender.callOwner();
    // The owner is told that these are the friend's words, so they must not be a model's.
    const spaced = (text: string): string => text.toLowerCase().replace(/\s+/g, " ");
    const theirs = spaced(words).includes(spaced(message)) ? message : words;
    return (sender) => sender.callOwner(theirs);
  },
});

/** "tell robin i'm running late" needs no model. The owner gets the whole text, and the persona what came before. */
function messageIn(words: string, { ownerName, isInGroup }: RecogniseContext) {
  const names = [ownerName, ownerName.split(" ")[0] ?? ""].map((name) => name.replace(/[^\p{L}\p{N}]/gu, "."));
  const owner = `(?:the real )?(?:${names.join("|")})`;
  const polite = "(?:(?:and|also|oh|hey|btw|please|pls|just|(?:can|could|will|would) (?:you|u)),? ){0,4}";
  const asks = `(?:tell ${owner}|let ${owner} know|ask ${owner}|(?:dile|diz|diga|dis|di') (?:a|à|ao) ${owner}|sag ${owner})[,:]? \\S`;
  // An import names a nameless owner "Me", and "tell me" is no message.
  if (isInGroup || /^me$/i.test(ownerName)) return undefined;
  const at = words.search(new RegExp(`(?<=^|[.!?,]\\s|\\n)${polite}${asks}`, "iu"));
  return at < 0 ? undefined : { values: { message: words }, words: words.slice(at) };
}
