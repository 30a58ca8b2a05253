import { CHAT_MODELS } from "./models.js";
import { allowOnly, demand, modelNotFound } from "./refusal.js";

const PARAMETERS =
  "model instructions input tools tool_choice include reasoning store max_output_tokens max_tool_calls";

/** The Responses API, as far as a web search goes. A page without `text` is consulted but not cited. */
export const webSearch = {
  kindOf: () => "webSearch",

  check(body) {
    if (!Object.hasOwn(CHAT_MODELS, body.model)) throw modelNotFound(body.model);
    allowOnly(body, PARAMETERS.split(" "));
    demand(typeof body.input === "string" && body.input, "input");
    demand(body.tools?.[0]?.type === "web_search", "tools");
    demand(!body.reasoning || CHAT_MODELS[body.model].includes(body.reasoning.effort), "reasoning.effort");
  },

  answer(body, pages = []) {
    let text = "";
    const annotations = [];
    for (const { url, title, text: said } of pages.filter((page) => page.text)) {
      const start_index = text.length + said.length + 1;
      text += `${said} ([${new URL(url).hostname}](${url}))\n`;
      annotations.push({ type: "url_citation", url, title, start_index, end_index: text.length - 1 });
    }
    const sources = body.include?.includes("web_search_call.action.sources")
      ? pages.map(({ url }) => ({ type: "url", url }))
      : undefined;
    return {
      id: "resp_fake",
      object: "response",
      status: "completed",
      error: null,
      output: [
        { type: "reasoning", id: "rs_fake", summary: [] },
        { type: "web_search_call", status: "completed", action: { type: "search", query: body.input, sources } },
        { type: "message", role: "assistant", content: [{ type: "output_text", text, annotations }] },
      ],
      usage: { input_tokens: 8000, output_tokens: 200, total_tokens: 8200 },
    };
  },
};
