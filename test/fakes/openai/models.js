// The models that answer today. Any other name, such as gpt-3.5-turbo or dall-e-3, is refused unless a test adds it.
const ALWAYS_REASONS = ["low", "medium", "high", "xhigh", "max"];
export const MAY_REASON = ["none", ...ALWAYS_REASONS];

/** Each with the reasoning efforts that it takes. */
export const CHAT_MODELS = {
  "gpt-6-luna": MAY_REASON,
  "gpt-6.1-terra": MAY_REASON,
  "gpt-5.4-mini": MAY_REASON,
  "gpt-6.1-sol": ALWAYS_REASONS,
  "gpt-6.2-sol": ALWAYS_REASONS,
  "gpt-6-astra": ALWAYS_REASONS,
  "gpt-6.3-astra": ALWAYS_REASONS,
  "gpt-4.1-mini": [],
  "gpt-4o-mini": [],
};
export const IMAGE_MODELS = ["gpt-image-2.6-flare", "gpt-image-2.6-sunburst", "gpt-image-2.5-flare"];
export const SPEECH_MODELS = ["gpt-transcribe", "whisper-1"];
