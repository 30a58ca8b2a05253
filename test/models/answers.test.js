import { expect, test } from "vitest";
import { isInventedSpeech } from "../../src/media/silence.js";
import { plainAnswer } from "../../src/models/answer.js";
import { cut } from "../../src/text/cut.js";
import { ANA } from "../support/setup.js";
import { startWorld } from "../support/world.js";
import { connect, hello } from "./setup.js";

const whole = (message, finish_reason = "stop") => ({ status: 200, body: { choices: [{ message, finish_reason }] } });
const object = (properties) => ({
  type: "object",
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});
const jsonSchema = { name: "mood", schema: object({ mood: { type: "string" } }) };
const tools = [{ name: "search", description: "Searches.", parameters: object({ query: { type: "string" } }) }];
const CALL = '{"name": "search", "arguments": {"query": "tides"}}';

test.for(
  [
    "<think>they want\na greeting</think>\nhey you",
    "<thought>be brief</thought>hey <Thinking>more</Thinking>you",
    "they want a greeting</think>\n\nhey you",
    "<|channel>thought\nbe brief<channel|>hey you",
    "<|channel|>analysis<|message|>be brief<|end|><|start|>assistant<|channel|>final<|message|>hey you<|return|>",
    "<|channel|>analysis<|message|>be brief<|end|>hey you",
    "analysisThey want a greeting.assistantfinalhey you",
    "[THINK]be brief[/THINK]hey you",
    "<seed:think>be brief</seed:think><answer>hey you</answer>",
    "hey you<think>was that all right",
    "<internal_monologue>be brief</internal_monologue>hey you",
    '<details type="reasoning">be brief</details>\nhey you',
    "<mulling>be brief</mulling>hey you",
    "[thinking]be brief[/thinking]hey you",
    "<|thinking|>be brief<|/thinking|>hey you",
    "<unused94>thought\nbe brief<unused95>hey you",
    "Thinking...\nbe brief\n...done thinking.\n\nhey you",
    "Thinking Process:\n1. be brief\n**Final Answer:** hey you",
    "<|channel|>analysis<|message|>be brief<|channel|>final<|message|>hey you",
    "<start_of_turn>model\nhey you<end_of_turn>",
    "<|start_header_id|>assistant<|end_header_id|>\n\nhey you",
    '<invoke name="x"><parameter name="of">cat</parameter></invoke>hey you',
    'hey you<｜DSML｜function_calls><｜DSML｜invoke name="x"></｜DSML｜function_calls>',
    `[${CALL}]\nhey you`,
    '```json\n{"reply": "hey you"}\n```',
    `hey you\n<tool_call>\n${CALL}\n</tool_call>`,
    "<function=send_photo><parameter=of>cat</parameter></function>hey you",
    'hey you[TOOL_CALLS]send_photo{"of": "cat"}',
    `${CALL}\nhey you`,
    [{ type: "thinking", thinking: [{ type: "text", text: "be brief" }] }, { type: "text", text: "hey " }, "you"],
    [{ type: "text", text: "be brief", thought: true }, { type: "reasoning", text: "hm" }, { text: "hey you" }],
    { type: "text", text: "hey you" },
  ].map((content) => ({ content })),
)("of $content, a friend gets the words alone", async ({ content }, context) => {
  const world = await startWorld(context);
  world.openai.on.chat = () => whole({ content });
  await world.text("hello");
  expect(world.bodies(ANA)).toEqual(["hey you"]);
});

test.for(["<think>never closed", "<|channel|>analysis<|message|>never closed", "<tool_call>{"])(
  "%j holds no words",
  (written) => expect(plainAnswer(written, {})).toEqual({ text: "" }),
);

test.for(["analysis is my whole job", "i <3 you, i think > not", 'the file says {"a": 1}'])(
  "%j is left alone",
  (text) => expect(plainAnswer(text, {})).toEqual({ text }),
);

test.for([
  '```json\n{"mood": "a } b"}\n```',
  'Sure! For instance {"mood": "sad"} would be wrong, so {this} is it: {"mood": "a } b"} {"note": 1}',
  '<think>{"mood": "sad"}</think>{"mood": "a } b"}',
])("the JSON is found in %j", (written) => {
  expect(JSON.parse(plainAnswer(written, { jsonSchema }).text)).toEqual({ mood: "a } b" });
});

test("a call written out as text is made only if the request has that tool", () => {
  expect(plainAnswer(`<tool_call>${CALL}</tool_call>`, { tools })).toEqual({
    text: "",
    toolCalls: [{ id: expect.any(String), name: "search", arguments: '{"query":"tides"}' }],
  });
  expect(plainAnswer(`<tool_call>${CALL}</tool_call>`, {})).toEqual({ text: "" });
});

test.for([
  ["stops when told to", ({ reasoning_effort }) => reasoning_effort === "none", 2],
  ["needs room", ({ max_tokens }) => max_tokens > 3000, 3],
])(
  "a model that thinks until its limit and %s is asked again, once for good",
  async ([, canAnswer, calls], context) => {
    const world = await startWorld(context, {
      env: { PERSONA_MODEL: "qwen", UTILITY_MODEL: "off" },
      openai: { models: ["qwen"], dialect: "deepseek" },
    });
    world.openai.on.chat = (body) => (canAnswer(body) ? "hey you" : whole({ content: "", reasoning: "hmm" }, "length"));
    await world.text("hello");
    expect(world.calls("chat")).toHaveLength(calls);
    await world.text("hello again");
    expect([world.bodies(ANA), world.calls("chat").length]).toEqual([["hey you", "hey you"], calls + 1]);
  },
);

test("a model that never stops thinking is asked again only twice", async (context) => {
  const { openAi, model } = await connect(context, "utility", {
    model: "qwen",
    fake: { models: ["qwen"], dialect: "ollama" },
  });
  openAi.on.chat = () => whole({ content: "<think>hmm" }, "length");
  const askedAgain = [];
  for (const _ of [1, 2, 3]) askedAgain.push((await model.run(hello())).askAgain);
  expect(askedAgain).toEqual([true, true, undefined]);
});

test("a server that refuses json_schema is given the schema in words, from then on", async (context) => {
  const { openAi, model } = await connect(context, "utility", {
    model: "ds",
    fake: { models: ["ds"], dialect: "deepseek" },
  });
  openAi.on.json = () => '{"mood": "fine"}';
  for (const _ of [1, 2]) expect((await model.run({ ...hello(), jsonSchema })).text).toBe('{"mood": "fine"}');
  expect(openAi.calls.map(({ body }) => body.response_format.type)).toEqual([
    "json_schema",
    "json_object",
    "json_object",
  ]);
  expect(openAi.calls[1].body.messages[0].content).toContain(JSON.stringify(jsonSchema.schema));
});

test("a tool call's signature goes back with it", async (context) => {
  const { openAi, model } = await connect(context, "utility", {
    model: "gem",
    fake: { models: ["gem"], dialect: "gemini" },
  });
  openAi.on.tools = ({ messages }) =>
    messages.length > 1 ? "at six" : [{ name: "search", arguments: { query: "tides" } }];
  const { toolCalls } = await model.run({ ...hello(), tools });
  const answered = (calls) => [
    ...hello().messages,
    { role: "assistant", content: "", toolCalls: calls },
    { role: "tool", content: "6pm", toolCallId: calls[0].id },
  ];
  expect((await model.run({ ...hello(), tools, messages: answered(toolCalls) })).text).toBe("at six");
  const unsigned = answered([{ ...toolCalls[0], extraContent: undefined }]);
  await expect(model.run({ ...hello(), tools, messages: unsigned })).rejects.toThrow("refused the request");
});

test.for([
  ["Thanks for watching!", true],
  ["Thank you so much for watching, please subscribe to my channel. Bye!", true],
  ["Subtitles by the Amara.org community", true],
  ["Untertitel im Auftrag des ZDF, 2020", true],
  ["Merci d'avoir regardé cette vidéo !", true],
  ["ご視聴ありがとうございました", true],
  ["[BLANK_AUDIO] ♪", true],
  ["Kiitos kun katsoit!", true],
  ["Okay. Okay. Okay. Okay. Okay.", true],
  [" you", true],
  ["Thanks for watching the dog last night", false],
  ["Thanks for listening.", false],
  ["Thank you.", false],
  ["I'm outside. Thanks for watching!", false],
])("%j is a transcriber's invention: %s", ([transcript, isInvented]) => {
  expect(isInventedSpeech(transcript)).toBe(isInvented);
});

test("no cut leaves part of an emoji", () => {
  const whole = ["a", "👩‍👩‍👧", "🇬🇧", "🇫🇷", "👍🏽", "e\u0301"];
  const beginnings = whole.map((_, count) => whole.slice(0, count + 1).join(""));
  for (let limit = 1; limit < 25; limit++)
    expect(cut(whole.join(""), limit)).toBe(beginnings.findLast(({ length }) => length <= limit));
});
