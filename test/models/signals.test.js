import { getEventListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { z } from "zod";
import { openEndpoint } from "../../src/models/endpoint.js";
import { guardModels } from "../../src/models/given.js";
import { CallQueue } from "../../src/models/local/queue.js";
import { withAnySignal } from "../../src/models/signals.js";
import { readSettings } from "../../src/settings/settings.js";
import { startOpenAi } from "../fakes/openai.js";
import { hello } from "./setup.js";

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");
const listenForEver = (signal) => signal.addEventListener("abort", () => {});

/** Each makes one call that `calledOff` could stop, and shows `see` the signal that the model was given. */
const CALLS = {
  async "a server's"(context, calledOff, see) {
    const server = await startOpenAi();
    context.onTestFinished(server.close);
    const settings = readSettings(server.env).roles.persona;
    const request = (client, options) => {
      see(options.signal);
      return client.chat.completions.create({ model: settings.model, messages: hello().messages }, options);
    };
    await openEndpoint(settings)(z.object({}), request, calledOff);
  },
  async "a program's own"(_context, calledOff, see) {
    async function run(_request, signal) {
      see(signal);
      listenForEver(signal);
      return { text: "hi", cost: 0 };
    }
    const { persona } = guardModels({ persona: { name: "own", maxCost: () => 0, run } }, { persona: 30_000 });
    await persona.run(hello(), calledOff);
  },
  async "the process's"(_context, calledOff, see) {
    await new CallQueue().take(true, calledOff, async (signal) => {
      see(signal);
      listenForEver(signal);
    });
  },
};

test.for(Object.keys(CALLS))("a finished call to %s model is not kept in memory", async (kind, context) => {
  const job = new AbortController();
  let given;
  await CALLS[kind](context, job.signal, (signal) => {
    given = new WeakRef(signal);
  });
  for (let round = 0; round < 3; round++) await sleep(20).then(() => collectGarbage());
  expect(given.deref()).toBeUndefined();
  expect(getEventListeners(job.signal, "abort")).toEqual([]);
});

test.for(["before", "during"])("work hears why it was called off %s it", async (when) => {
  const [quiet, caller] = [new AbortController(), new AbortController()];
  if (when === "before") caller.abort("enough");
  const reason = await withAnySignal([quiet.signal, undefined, caller.signal], async (signal) => {
    caller.abort("enough");
    return signal.reason;
  });
  expect(reason).toBe("enough");
});
