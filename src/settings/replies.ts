// How the persona model is prompted. What the owner has set comes first, then what a tuned file says of itself.
import { existsSync } from "node:fs";
import { type Manner, readManner } from "../models/gguf/manner.js";
import { oneOf, type SettingsReader, wholeNumber } from "./fields.js";

/** A small model can ramble, and in this process every friend waits while it does. */
const LOCAL_REPLY_TOKENS = 80;

export function readReplies(reader: SettingsReader, persona: { servedAs?: string; path?: string; isLocal: boolean }) {
  const style = reader.read("PERSONA_STYLE", oneOf(["prompted", "tuned"]));
  const historyTokens = reader.read("HISTORY_TOKENS", wholeNumber(50));
  const usual: Manner = {
    style: /^(ft:|understudy)/.test(persona.servedAs ?? "") ? "tuned" : "prompted",
    historyTokens: 1500,
  };
  let known: Manner | undefined;
  // Looked up on use, since the file may arrive after the service has started.
  function own(): Manner {
    if (!known && persona.path && existsSync(persona.path)) known = readManner(persona.path) ?? usual;
    return known ?? usual;
  }
  return {
    replyTokens: persona.isLocal ? LOCAL_REPLY_TOKENS : undefined,
    isInProcess: persona.isLocal,
    examplesAsTurns: persona.isLocal,
    get style() {
      return style ?? own().style;
    },
    get historyTokens() {
      return historyTokens ?? own().historyTokens;
    },
  };
}
