import { z } from "zod";
import { fillPrompt } from "../text/prompts.js";
import { openEndpoint } from "./endpoint.js";
import { familyOf } from "./families.js";
import { wellFormed } from "./messages.js";
import type { RoleSettings, SearchResult, WebSearch } from "./ports.js";
import { chatPrices, roundUp, WEB_SEARCH_PRICE } from "./prices.js";

/** A search has been seen to take 50 s. */
const SHORTEST_DEADLINE_MS = 60_000;
const OUTPUT_TOKENS = 2_500;
/** What the search finds is billed as input, and has no setting that caps it. This is a generous allowance. */
const INPUT_TOKENS = 40_000;

const annotationShape = z.object({
  url: z.string().optional(),
  title: z.string().catch(""),
  start_index: z.number().catch(0),
  end_index: z.number().catch(0),
});
const partShape = z.object({ text: z.string().catch(""), annotations: z.array(annotationShape).catch([]) });
const answerShape = z.object({
  output: z.array(
    z.object({
      type: z.string(),
      content: z.array(partShape).catch([]),
      action: z.object({ sources: z.array(z.object({ url: z.string().optional() })) }).catch({ sources: [] }),
    }),
  ),
  usage: z
    .object({ input_tokens: z.number().nonnegative(), output_tokens: z.number().nonnegative() })
    .catch({ input_tokens: INPUT_TOKENS, output_tokens: OUTPUT_TOKENS }),
});

/** OpenAI's web search. Every URL comes from the tool's own record of what it found, never from the model's text. */
export function webSearchModel(settings: RoleSettings): WebSearch {
  const call = openEndpoint({ ...settings, timeoutMs: Math.max(settings.timeoutMs, SHORTEST_DEADLINE_MS) });
  const prices = chatPrices(settings);
  const cost = (searches: number, input: number, output: number) =>
    searches * WEB_SEARCH_PRICE + roundUp(input * prices.input + output * prices.output);

  return {
    name: settings.model,
    maxCost: ({ query }) => cost(1, INPUT_TOKENS + Buffer.byteLength(query), OUTPUT_TOKENS),

    async run({ query }) {
      const { output, usage } = await call(answerShape, (client, options) =>
        client.responses.create(
          {
            model: settings.model,
            instructions: fillPrompt("web/openai-search"),
            input: wellFormed(query),
            tools: [{ type: "web_search", search_context_size: "low" }],
            tool_choice: "required",
            include: ["web_search_call.action.sources"],
            // The API takes this, though the SDK lists it only among the parameters of its WebSocket form.
            ...{ max_tool_calls: 1 },
            max_output_tokens: OUTPUT_TOKENS,
            store: false,
            ...(familyOf(settings.model).reasoning !== "unknown" && { reasoning: { effort: "low" } }),
          },
          options,
        ),
      );
      const cited = output.flatMap(({ content }) => content).flatMap(citedIn);
      const consulted = output
        .flatMap(({ action }) => action.sources)
        .flatMap(({ url }) => (url ? [{ url, title: "", snippet: "" }] : []));
      const searches = output.filter(({ type }) => type === "web_search_call").length;
      return { results: [...cited, ...consulted], cost: cost(searches, usage.input_tokens, usage.output_tokens) };
    },
  };
}

/** A citation follows the words that it stands for. */
function citedIn({ text, annotations }: z.infer<typeof partShape>): SearchResult[] {
  return annotations.flatMap(({ url, title, start_index }, index) => {
    const snippet = text.slice(annotations[index - 1]?.end_index ?? 0, start_index).trim();
    return url ? [{ url, title, snippet }] : [];
  });
}
