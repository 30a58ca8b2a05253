/** What a chat model takes. It goes by name, not by host: a proxy for OpenAI is as strict as OpenAI. */
interface Family {
  /** One of OpenAI's own names, which take `max_completion_tokens` and `store`. */
  openAi: boolean;
  /** Whether reasoning can be turned off, must be allowed for, or is not known to exist. */
  reasoning: "optional" | "always" | "unknown";
  /** The most tokens that a picture of at most 1280 pixels a side counts as. */
  pictureTokens: number;
}

const OPENAI_NAME = /^(ft:|gpt-\d|chatgpt-|o\d+(-|$))/;
const MAY_SKIP_REASONING = /^gpt-(5\.\d+(?!\d|.*-(pro|codex|chat))|[\d.]+-(luna|terra))/;
const MUST_REASON = /^(o\d+(-|$)|gpt-oss|gpt-([5-9]|\d\d+(?<!35))(?!.*-chat))/;

export function familyOf(model: string): Family {
  // A fine-tune is "ft:BASE:owner:...", and OpenRouter's name is "openai/BASE".
  const base = model.replace(/^openai\//, "").replace(/^ft:([^:]*).*/, "$1");
  return {
    openAi: OPENAI_NAME.test(model),
    reasoning: MAY_SKIP_REASONING.test(base) ? "optional" : MUST_REASON.test(base) ? "always" : "unknown",
    // High detail is capped at 2,500 patches, which small models count at up to 1.62 tokens each.
    // gpt-4o-mini alone counts tiles, at thirty times the usual rate.
    pictureTokens: base.startsWith("gpt-4o-mini") ? 48_200 : 4_100,
  };
}
