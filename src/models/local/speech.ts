// The speech role on this machine: Whisper as sherpa-onnx exports it.
import type { SpeechRequest } from "../ports.js";
import type { FolderRole } from "./folder-role.js";

export const SPEECH: FolderRole<SpeechRequest, { text: string }> = {
  default: {
    name: "Whisper base",
    address: {
      repository: "csukuangfj/sherpa-onnx-whisper-base",
      revision: "bb53ee204431c90d314c1cc08d28d23e5b7927cc",
    },
    bytes: 161e6,
  },
  needs: "a Whisper model's NAME-encoder.onnx, NAME-decoder.onnx and NAME-tokens.txt",
  script: "local/speech-child.js",
  library: "sherpa-onnx-node",
  memoryFactor: 3,

  /** In that order, and at 8 bits where there is a choice. */
  pick(paths) {
    const endingIn = (...endings: string[]): string[] =>
      endings.flatMap((ending) => paths.filter((path) => path.endsWith(ending))).slice(0, 1);
    const graphs = ["encoder", "decoder"].flatMap((part) => endingIn(`${part}.int8.onnx`, `${part}.onnx`));
    const files = [...graphs, ...endingIn("tokens.txt")];
    return files.length === 3 ? files : undefined;
  },

  run: async ({ audio }, ask) => ({ text: await ask({ audio }) }),
};
