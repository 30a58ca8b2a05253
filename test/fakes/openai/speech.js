import { fileTypeFromBuffer } from "file-type";
import { parseBuffer } from "music-metadata";
import { SPEECH_MODELS } from "./models.js";
import { allowOnly, demand, modelNotFound, Refusal } from "./refusal.js";

const EXTENSIONS = /\.(flac|mp3|mp4|mpeg|mpga|m4a|ogg|wav|webm)$/;
const CONTENTS = ["flac", "mp3", "mp4", "m4a", "ogg", "oga", "opus", "wav", "webm"];

export const speech = {
  kindOf: () => "speech",

  async check(body, { models }) {
    if (![...SPEECH_MODELS, ...models].includes(body.model)) throw modelNotFound(body.model);
    allowOnly(body, [
      "model",
      "file",
      "response_format",
      "prompt",
      "temperature",
      body.model === "gpt-transcribe" ? "languages[]" : "language",
    ]);
    demand([undefined, "json", "text"].includes(body.response_format), "response_format");
    demand(body.file?.bytes, "file");
    const { name, type, bytes } = body.file;
    if (bytes.length > 25 * 2 ** 20) throw new Refusal(413, "Maximum content size limit exceeded.");
    // The name, the declared type and the content must all be right: renaming an AMR file does not help.
    const content = (await fileTypeFromBuffer(bytes))?.ext;
    demand(
      EXTENSIONS.test(name) && /^(audio|video)\//.test(type) && CONTENTS.includes(content),
      "file",
      "Invalid file format.",
      "unsupported_value",
    );
  },

  async answer({ file }, text = "hey, are we still on for tomorrow?") {
    const header = await parseBuffer(file.bytes, undefined, { duration: true }).catch(() => undefined);
    return { text, usage: { type: "duration", seconds: Math.max(1, Math.round(header?.format.duration || 0)) } };
  },
};
