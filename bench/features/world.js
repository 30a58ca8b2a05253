// One owner's installation at one size, behind instant fakes, with every way in: the command, the console, each channel and the library.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createUnderstudy } from "../../dist/src/index.js";
import { fakeChannel, fakeModel } from "../../dist/src/testing/index.js";
import { consoleAt } from "../../test/console/client.js";
import { startImsg } from "../../test/fakes/imsg.js";
import { startTelegram } from "../../test/fakes/telegram.js";
import { html, startWeb } from "../../test/fakes/web/web.js";
import { runCommand, scratchFolder } from "../../test/support/command.js";
import { startService } from "../../test/support/service.js";
import { idlePort } from "../../test/support/setup.js";
import { answerUtility, diaryOf } from "../../test/support/utility.js";
import { sentence, WORDS, writeArchive } from "../generated-chat.js";
import { friend, ordinaryText } from "../speed/line.js";
import { writeHistory } from "./history.js";

/**
 * Each large input is ten times the usual one, or else the most that is taken: a photo, a voice note, a day's moments.
 * `replayed` is only the usual size, since ten times that takes minutes. `chat` is the timed friend's part of the archive.
 */
export const SIZES = {
  small: {
    ...{ name: "small", archive: 1000, chat: 500, friends: 3, stored: 200, photos: 5, words: 8 },
    ...{ megapixels: 0.3, seconds: 3, pageWords: 200, lines: 10, moments: 1, replies: 10, month: 50, replayed: 500 },
  },
  large: {
    ...{ name: "large", archive: 100_000, chat: 50_000, friends: 300, stored: 200_000, photos: 500, words: 160 },
    ...{
      megapixels: 48,
      seconds: 290,
      pageWords: 20_000,
      lines: 10_000,
      moments: 12,
      replies: 1000,
      month: 3000,
      replayed: 5000,
    },
  },
};

const [OWNER, SAM, GROUP] = [
  { id: 99, first_name: "Robin" },
  { id: 11, first_name: "Sam" },
  { id: -5, title: "Pub" },
];
const FACT = "The bridge was finished in 1889";
const DAY = { "00:00": "oiled a tandem chain by the river", "00:01": "burnt a pancake", "00:02": "watched the bats" };

/** Polls far more often than a test would, since the wait is what is timed. */
export async function until(check, everyMs = 1, patienceMs = 20_000) {
  for (const giveUpAt = Date.now() + patienceMs; Date.now() < giveUpAt; await sleep(everyMs)) {
    const result = await check();
    if (result) return result;
  }
  throw new Error(`Waited in vain for ${check}`);
}

/** Each reply is new, since the guards hold back one that repeats. */
function reply(asked) {
  if (/did you do today/.test(asked)) return "i oiled a tandem chain by the river";
  return `${sentence(WORDS.slice(0, 30), 4)} indeedy`;
}

function scriptModels(service, web, size) {
  const { openai } = service;
  openai.on.chat = ({ messages }) => reply(messages.at(-1).content);
  const paragraphs = Array.from({ length: size.pageWords / 50 }, () => `<p>${sentence(WORDS, 50)}.</p>`);
  const url = web.site.add("/bridge", html("Bridges", `<p>${FACT}.</p>${paragraphs.join("")}`));
  web.searxng.results = [{ url, title: "Bridges", content: "" }];
  const text = `The comet passed. ${sentence(WORDS, size.pageWords)}`;
  web.newspapers.pages = Array.from({ length: 10 }, (_, day) => ({
    title: `Comet ${day}`,
    date: `1910-05-1${day}`,
    text,
  }));
  const steps = [
    ["search", { query: "bridge" }],
    ["open", { link: 1 }],
    ["answer", { text: FACT, link: 1 }],
  ];
  openai.on.tools = ({ messages }) => {
    const [name, values] = steps[messages.filter(({ role }) => role === "tool").length];
    return [{ name, arguments: values }];
  };
  answerUtility(service, {
    diary: () => diaryOf(DAY),
    memory: (texts) => ({ remove: [], add: [{ kind: "fact", text: texts.slice(-80), askOn: null }] }),
    last_claim: () => ({ claim: FACT, isAboutOwnLife: false }),
    claim_search: () => ({ query: "bridge" }),
    claim_verdict: () => ({ verdict: "supports", quote: FACT, correction: null }),
    research_plan: () => ({
      source: "chronicling-america",
      queries: [{ words: "comet", fromYear: null, toYear: null }],
    }),
    research_item: () => ({ summary: "The comet passed.", relevant: true }),
    research_overview: () => ({
      overview: "It passed.",
      sections: [{ heading: "May", text: "It passed.", cites: [1] }],
    }),
  });
}

export async function openWorld(context, size) {
  const [telegram, imsg, web] = [await startTelegram(), await startImsg(), await startWeb(context)];
  context.onTestFinished(() => Promise.all([telegram.close(), imsg.close()]));
  const nowhere = `http://127.0.0.1:${await idlePort(context)}`;
  const unused = ["OLLAMA_HOST", "LM_STUDIO_HOST", "SD_SERVER_HOST", "A1111_HOST", "HF_ENDPOINT", "INSTAGRAM_API_URL"];
  const limits = [
    "DAILY_BUDGET_USD",
    "TEXTS_PER_CONTACT_PER_HOUR",
    "TEXTS_PER_GROUP_PER_HOUR",
    "PHOTOS_PER_CONTACT_PER_DAY",
  ];
  const env = {
    ...Object.fromEntries([...unused.map((name) => [name, nowhere]), ...limits.map((name) => [name, "10000"])]),
    ...{ ...web.env, ALLOWED_NUMBERS: "*", BOT_TURNS: "0", DIGEST_HOUR: "off" },
  };
  const apps = { ...telegram.env, ...imsg.env, ALLOWED_TELEGRAM: [OWNER, SAM, GROUP].map(({ id }) => id).join() };
  const scratch = scratchFolder(context);
  const [archive, chat] = ["archive.csv", "chat.csv"].map((name) => join(scratch, name));
  writeArchive(archive, size.archive, size.chat);
  writeArchive(chat, size.replayed);

  let base;
  /** Gives what it printed, which must match. */
  async function run(args, expected, { env: changed, ...more } = {}) {
    const { code, stdout, stderr } = await runCommand(args, {
      cwd: scratch,
      env: { ...base, ...changed },
      ...more,
    });
    assert(code === 0 && expected.test(stdout), `${args[0]} gave ${code}:\n${stdout.slice(-2000)}${stderr}`);
    return stdout;
  }
  const service = await startService(context, {
    env: { ...env, ...apps },
    async before(setup) {
      base = setup.env;
      scriptModels(setup, web, size);
      await run(["import", archive, "--me", "Robin"], /Added/);
      await writeHistory(base.DATA_DIR, size, OWNER.id);
    },
  });
  // A bot may write only to those who have written to it.
  telegram.write(OWNER, "/help");
  await until(() => telegram.textsTo(OWNER).length > 0);
  const owner = consoleAt(service.signInUrl);
  const [{ key }] = (await owner.get("chats?search=Ana Reis 0")).chats;
  await owner.done("PUT", "friends/1/chats", { key, linked: true });
  const guest = await owner.invite("Gil");
  await service.stop();
  // The library's stand-in is a copy, with its own channel and persona, and the other models by their settings.
  cpSync(base.DATA_DIR, join(scratch, "library"), { recursive: true });
  const channel = { ...fakeChannel(), isOwner: (handle) => handle === "fake:owner" };
  const library = createUnderstudy({
    settings: {
      ...{ ...env, ...service.openai.env, DATA_DIR: join(scratch, "library"), PORT: 0, CONSOLE_PORT: 0 },
      ...{ ENCODER_MODEL: "off", BURST_WAIT_MS: 0, BUBBLE_GAP_MS: 0, LOG_LEVEL: "silent", PUBLIC_URL: nowhere },
    },
    channels: [channel],
    models: { persona: fakeModel(reply) },
  });
  context.onTestFinished(library.stop);
  await Promise.all([service.launch(), library.start()]);

  const page = (url, headers) => ({
    // Each look is work for the service too.
    everyMs: 10,
    async say(text, file) {
      const body = new FormData();
      body.set("id", randomUUID());
      body.set("text", text);
      if (file) body.append("photo", new Blob([file.bytes]), "file");
      assert((await fetch(`${url}api/phone/messages`, { method: "POST", body, headers })).ok);
    },
    async heard() {
      const { messages } = await (await fetch(`${url}api/phone`, { headers })).json();
      return messages.flatMap(({ id, from, text, attachments }) =>
        from === "friend" ? [] : { id, text, picture: attachments[0] },
      );
    },
  });
  const sentBy = (fake, to) => () =>
    fake.sent.flatMap((sent, id) =>
      sent.to === to ? { id, text: sent.body ?? sent.text, picture: sent.mediaUrls?.[0] ?? sent.picture } : [],
    );
  const inApp = (from, group) => ({
    say: (text) => telegram.write(from, group ? `Robin, ${text}` : text, group),
    heard: sentBy(telegram, (group ?? from).id),
  });
  /** By SMS, by iMessage and in the library it is the first friend, who has the long thread and the long chat. */
  const ways = {
    sms: {
      say: (text, file) => service.text(text, { from: friend(0), media: file ? [file] : [] }),
      heard: sentBy(service.twilio, friend(0)),
    },
    imessage: { say: (text) => imsg.write(friend(0), text), heard: sentBy(imsg, friend(0)) },
    library: {
      say: (text, file) =>
        channel.text("ana", text, { handle: friend(0), attachments: file ? [{ bytes: file.bytes }] : [] }),
      heard: sentBy(channel, "ana"),
    },
    libraryOwner: { say: (text) => channel.text("owner", text), heard: sentBy(channel, "owner") },
    ...{ telegram: inApp(SAM), group: inApp(SAM, GROUP), owner: inApp(OWNER) },
    phone: page(`${service.consoleUrl}/`, service.signedIn),
    guest: page(service.publicUrl + guest.path),
  };
  return {
    ...{ context, size, service, owner, library, ways, run, archive, chat, scratch, settings: env },
    newFolder: () => ({ DATA_DIR: join(scratchFolder(context), "data") }),
    text: () => `${Array.from({ length: size.words / 8 }, ordinaryText).join(" ")}?`,
  };
}
