import assert from "node:assert/strict";
import pTimeout from "p-timeout";
import type { ChatModel, ChatRequest } from "../models/ports.js";
import { type Check, checksOf } from "./check.js";

/** A chat model, and the means to steer whatever is behind it. */
export interface ChatModelRig {
  model: ChatModel;
  /** From now on it answers with these words, fails, or never answers. */
  behave(how: { say: string } | "fail" | "hang"): void;
  close?(): unknown;
}

const WORDS = "olá, it’s me 🙂\nsecond line";
const ask = (): ChatRequest => ({
  messages: [
    { role: "system", content: "Be brief." },
    { role: "user", content: "a private hello" },
  ],
  maxTokens: 100,
});

export function chatModelContract(open: () => ChatModelRig | Promise<ChatModelRig>): Check[] {
  return checksOf(open, {
    async "gives the words as they were, at no more than the cost that it named"({ model, behave }) {
      behave({ say: WORDS });
      const request = ask();
      const most = model.maxCost(request);
      const { text, truncated, cost } = await model.run(request);
      assert.deepEqual({ text, truncated }, { text: WORDS, truncated: false });
      assert.ok(
        Number.isInteger(cost) && cost >= 0 && cost <= most,
        `It cost ${cost} of at most ${most}, in whole millionths.`,
      );
    },

    async "fails with an error that does not quote the conversation"({ model, behave }) {
      behave("fail");
      await assert.rejects(model.run(ask()), (error: Error) => !error.message.includes("private hello"));
    },

    async "stops when it is called off"({ model, behave }) {
      behave("hang");
      const stopped = model.run(ask(), AbortSignal.timeout(50)).then(
        () => false,
        () => true,
      );
      assert.ok(
        await pTimeout(stopped, { milliseconds: 5000, message: false }),
        "It went on after its signal was aborted.",
      );
    },
  });
}
