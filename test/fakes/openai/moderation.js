import { stillPicture } from "./pictures.js";
import { allowOnly, demand } from "./refusal.js";

const CATEGORIES = [
  "harassment",
  "harassment/threatening",
  "hate",
  "hate/threatening",
  "illicit",
  "illicit/violent",
  "self-harm",
  "self-harm/instructions",
  "self-harm/intent",
  "sexual",
  "sexual/minors",
  "violence",
  "violence/graphic",
];

export const moderation = {
  kindOf: () => "moderation",

  async check(body) {
    allowOnly(body, ["model", "input"]);
    demand(body.model === "omni-moderation-latest", "model");
    demand(body.input?.length > 0, "input");
    for (const part of Array.isArray(body.input) ? body.input : []) {
      if (part.type === "text") demand(typeof part.text === "string", "input.text");
      else {
        const [, base64] = /^data:image\/\w+;base64,(.*)/.exec(part.image_url?.url) ?? [];
        demand(
          base64 && (await stillPicture(Buffer.from(base64, "base64"), ["png", "jpeg", "webp"])),
          "input.image_url",
        );
      }
    }
  },

  answer(body, flagged = []) {
    for (const name of flagged) if (!CATEGORIES.includes(name)) throw new Error(`No such category: ${name}`);
    const each = (value) => Object.fromEntries(CATEGORIES.map((name) => [name, value(flagged.includes(name))]));
    const result = { flagged: flagged.length > 0, categories: each(Boolean), category_scores: each(Number) };
    return { id: "modr-fake", model: body.model, results: [result] };
  },
};
