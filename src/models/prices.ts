import type { Micros, RoleSettings } from "./ports.js";

// Token prices are dollars a million tokens, which is the same number as micros a token.

interface ChatPrices {
  input: number;
  cachedInput: number;
  cacheWrite: number;
  output: number;
}

/** A fixed price, or a price for each kind of token. */
type ImagePrices = { picture: Micros } | { textInput: number; imageInput: number; output: number };

// Where a cache price is not published, a read is taken at full price and a write at Luna's premium of a quarter.
const CHAT = new Map<string, ChatPrices>([
  ["gpt-6-luna", { input: 0.1, cachedInput: 0.01, cacheWrite: 0.125, output: 0.5 }],
  ["gpt-6.1-terra", { input: 1, cachedInput: 0.05, cacheWrite: 1.25, output: 5 }],
  ["gpt-6.2-sol", { input: 2, cachedInput: 2, cacheWrite: 2.5, output: 10 }],
  ["gpt-6.2-astra", { input: 8, cachedInput: 8, cacheWrite: 10, output: 40 }],
  ["gpt-6.3-astra", { input: 8, cachedInput: 8, cacheWrite: 10, output: 40 }],
]);
const UNKNOWN_CHAT: ChatPrices = { input: 1, cachedInput: 1, cacheWrite: 1, output: 5 };

const TOKEN_PRICED_IMAGES = ["gpt-image-2.6-flare", "gpt-image-2.6-sunburst"];
const UNKNOWN_PICTURE_DOLLARS = 0.05;

const MINUTE_DOLLARS = new Map([["gpt-transcribe", 0.0045]]);
const UNKNOWN_MINUTE_DOLLARS = 0.006;

/** Each search by OpenAI's web search tool, on top of its tokens. */
export const WEB_SEARCH_PRICE: Micros = 10_000;

/** A dated snapshot, or the same model through OpenRouter, costs what the model does. */
function listedName(model: string): string {
  return model.replace(/^openai\//, "").replace(/-\d{4}-\d\d-\d\d$/, "");
}

export function chatPrices({ model, prices: { input, output } }: RoleSettings): ChatPrices {
  return {
    ...(CHAT.get(listedName(model)) ?? UNKNOWN_CHAT),
    ...(input !== undefined && { input, cachedInput: input, cacheWrite: input }),
    ...(output !== undefined && { output }),
  };
}

export function imagePrices({ model, prices: { input, output, picture } }: RoleSettings): ImagePrices {
  const byToken = TOKEN_PRICED_IMAGES.includes(listedName(model)) || (input !== undefined && output !== undefined);
  if (picture === undefined && byToken) return { textInput: input ?? 5, imageInput: input ?? 8, output: output ?? 30 };
  return { picture: roundUp((picture ?? UNKNOWN_PICTURE_DOLLARS) * 1e6) };
}

export function speechCost({ model, prices }: RoleSettings, seconds: number): Micros {
  const minute = prices.minute ?? MINUTE_DOLLARS.get(listedName(model)) ?? UNKNOWN_MINUTE_DOLLARS;
  return roundUp((Math.ceil(seconds) * minute * 1e6) / 60);
}

/** Rounds up to a whole micro, but not for floating-point error: 30 × 0.1 is 3. */
export function roundUp(micros: number): Micros {
  return Math.ceil(Number(micros.toFixed(6)));
}
