// What the voice holds, and the commands that add to it, measure it and train on it.
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { FastifyInstance } from "fastify";
import { z } from "zod";
import { UserError } from "../../errors.js";
import type { Service } from "../../service.js";
import { findMessages } from "../../setup/init/messages-app.js";
import type { Installation } from "../../setup/installation.js";
import { importPlan, receiveUpload, TOO_LARGE, trainPlan, UPLOAD_LIMITS } from "../../setup/run-plans.js";
import { inOwnersWords } from "../../setup/settings-page.js";
import { describeHabits } from "../../voice/habits.js";
import type { Voice } from "../../voice/voice.js";
import { idIn, read } from "../console/input.js";
import { Refusal } from "../listener.js";
import type { RunView, VoiceView } from "./views.js";

const LARGEST_CHATS = 5;
/** Room for each file's headers. */
const OVERHEAD = UPLOAD_LIMITS.files * 1024;
/** It holds friends' words, so it may load, run and send nothing. */
const REPORT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'; sandbox";

const importing = z.object({
  keepGroups: z.stringbool().default(false),
  leaveOut: z
    .string()
    .max(2000)
    .regex(/^[^\0]*$/)
    .default("")
    .transform((list) => list.split(/[,;\n]/).flatMap((name) => name.trim() || [])),
});
const drafting = z.object({ withModel: z.boolean().default(true) });
const REPLIES = "The number of replies must be a whole number from 2 to 10,000.";
const measuring = z.object({
  replies: z.coerce.number(REPLIES).int(REPLIES).min(2, REPLIES).max(10_000, REPLIES).default(100),
});
const PASSES = "The passes must be a number from 0 to 100, such as 2 or 0.5.";
const training = z.object({
  base: z
    .string()
    .trim()
    .max(500)
    .regex(/^\P{Cc}*$/u)
    .default(""),
  epochs: z.coerce.number(PASSES).min(0, PASSES).max(100, PASSES).default(2),
  alwaysSwitch: z.boolean().default(false),
});

export function voiceRoutes(
  app: FastifyInstance,
  service: Service,
  installation: () => Installation,
  unavailable: string | null,
): void {
  const { settings } = service;
  const report = join(settings.dataDir, "likeness.html");
  const learned = new WeakMap<Voice, VoiceView["learned"]>();

  function forPage(run: RunView): RunView {
    const worded = (text: string): string => inOwnersWords(text, installation().values);
    return { ...run, output: worded(run.output).trim(), problem: run.problem && worded(run.problem) };
  }

  app.get("/voice", (): VoiceView => {
    const [{ voice }, messages] = [service.persona(), findMessages()];
    if (voice && !learned.has(voice)) learned.set(voice, viewLearned(voice));
    const runs = unavailable ? [] : [...installation().runs.latest];
    return {
      learned: (voice && learned.get(voice)) ?? null,
      runs: Object.fromEntries(runs.map(([kind, run]) => [kind, forPage(run)])),
      unavailable,
      limits: UPLOAD_LIMITS,
      messagesApp: messages ? (messages.isReadable ? "readable" : "locked") : null,
      hasLikenessReport: existsSync(report),
    };
  });

  app.post("/runs/import", (request, reply) => {
    const [choices, { runs }] = [read(importing, request.query), installation()];
    // What is left of a refused upload is not waited for.
    reply.header("connection", "close");
    if (Number(request.headers["content-length"]) > UPLOAD_LIMITS.bytes + OVERHEAD) throw new Refusal(413, TOO_LARGE);
    runs.needIdle();
    // Above our own limits, since the parser would truncate a file silently where we refuse it.
    const limits = { fileSize: 2 * UPLOAD_LIMITS.bytes, files: UPLOAD_LIMITS.files + 1, fields: 0 };
    return installation().holding(() =>
      receiveUpload(settings, request.files({ limits }), (paths, folder) =>
        runs.start(importPlan(settings, paths, choices, folder)),
      ),
    );
  });

  app.post("/runs/import/messages-app", ({ query }) => {
    const messages = findMessages();
    if (!messages) throw new UserError("This machine has no Messages database.");
    return installation().runs.start(importPlan(settings, [messages.path], read(importing, query)));
  });

  app.post("/runs/facts", ({ body }) => {
    const args = ["--again", ...(read(drafting, body ?? {}).withModel ? [] : ["--no-model"])];
    return installation().runs.start({ kind: "facts", args });
  });

  app.post("/runs/likeness", ({ body }) =>
    installation().runs.start({ kind: "likeness", args: [`--replies=${read(measuring, body ?? {}).replies}`] }),
  );

  app.get("/runs/likeness/report", async (_request, reply) => {
    const html = await readFile(report).catch(() => undefined);
    if (!html) return reply.callNotFound();
    return reply.header("content-security-policy", REPORT_POLICY).type("text/html; charset=utf-8").send(html);
  });

  app.post("/runs/train", ({ body }) => {
    const { base, epochs, alwaysSwitch } = read(training, body ?? {});
    const args = [`--epochs=${epochs}`, ...(base ? [`--base=${base}`] : []), ...(alwaysSwitch ? ["--switch"] : [])];
    return installation().runs.start(trainPlan(installation(), args));
  });

  app.put("/runs/:id/answer", (request) => {
    installation().runs.answer(idIn(request), read(z.object({ value: z.string() }), request.body).value);
    return {};
  });

  app.delete("/runs/:id", (request) => {
    installation().runs.cancel(idIn(request));
    return {};
  });
}

function viewLearned(voice: Voice): VoiceView["learned"] {
  const { spans } = voice.seenBy({ exit: "owner" });
  if (spans.length === 0) return null;
  const chats = spans.map(({ chat, first, last }) => ({
    name: voice.manifest.chats[chat]?.name ?? `Chat ${chat + 1}`,
    messages: last - first + 1,
  }));
  const habits = voice.mannerWith([])?.habits;
  return {
    messages: chats.reduce((sum, chat) => sum + chat.messages, 0),
    chats: chats.length,
    since: spans.reduce((first, { since }) => Math.min(first, since), Number.POSITIVE_INFINITY),
    until: spans.reduce((last, { until }) => Math.max(last, until), 0),
    largest: chats.sort((a, b) => b.messages - a.messages).slice(0, LARGEST_CHATS),
    habits: habits ? (describeHabits(habits).match(/(?<=^\s*- ).+/gm) ?? []) : [],
  };
}
