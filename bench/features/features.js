// The table. A cell does its work, checks that it was done, and gives the milliseconds. Those that destroy come last.
import assert from "node:assert/strict";
import { randomFillSync } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { consoleAt } from "../../test/console/client.js";
import { upload } from "../../test/life/camera-roll.js";
import { silentWav } from "../../test/media/recordings.js";
import { spawnCommand } from "../../test/support/command.js";
import { startService } from "../../test/support/service.js";
import { idlePort } from "../../test/support/setup.js";
import { sentence, WORDS, writeArchive } from "../generated-chat.js";
import { median, withEncoder } from "../speed/line.js";
import { photoOf } from "./history.js";
import { SIZES, until } from "./world.js";

const REPLY = /indeedy/i;
const of = (key, unit) =>
  `${[SIZES.small, SIZES.large].map((size) => size[key].toLocaleString("en")).join(" / ")} ${unit}`;
const [STORED, FRIENDS, ARCHIVE] = [of("stored", "stored"), of("friends", "friends"), of("archive", "imported")];
const [CHAT, PHOTOS, PAGE] = [of("chat", "in the chat"), of("photos", "photos"), of("pageWords", "words a page")];
const given = (value, world) => (typeof value === "function" ? value(world) : value);

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The median of several runs. */
const often =
  (cell, runs = 5) =>
  async (world) => {
    const times = [];
    while (times.length < runs) times.push(await cell(world));
    return median(times);
  };

const command = (args, expected, options) => async (world) => {
  const given_ = [given(args, world), expected, await given(options, world)];
  return timed(() => world.run(...given_));
};

const request = (method, path, body, expected) => (world) =>
  timed(async () => {
    const json = body && { headers: { "content-type": "application/json" }, body: JSON.stringify(given(body, world)) };
    const response = await world.owner.fetch(path.replace(/^(?!\/)/, "/api/console/"), { method, ...json });
    const answer = await response.text();
    assert(response.ok && expected.test(answer), `${path} gave ${response.status}: ${answer.slice(0, 300)}`);
  });
const view = (path, expected) => often(request("GET", path, undefined, expected));
/** A change answers with nothing, so a page must show it afterwards. */
const change = (method, path, body, page, expected) => async (world) => {
  const time = await request(method, path, body, /^\{/)(world);
  await request("GET", page, undefined, expected)(world);
  return time;
};

/** From a text until a message that matches comes back, or goes to `to`. "picture" matches any picture. */
const text =
  (way, words, expected, { file, to = way } = {}) =>
  async (world) => {
    const { heard, everyMs } = world.ways[to];
    const [said, attached] = [given(words, world), await given(file, world)];
    const old = new Set((await heard()).map(({ id }) => id));
    const matches = (sent) => !old.has(sent.id) && (expected === "picture" ? sent.picture : expected.test(sent.text));
    const time = await timed(async () => {
      await world.ways[way].say(said, attached);
      await until(async () => (await heard()).some(matches), everyMs).catch(async () =>
        assert.fail(`"${said.slice(0, 60)}" got ${JSON.stringify((await heard()).filter(({ id }) => !old.has(id)))}`),
      );
    });
    // What follows a reply, such as its notes, is no part of the next one's time.
    await sleep(60);
    return time;
  };
const reply = (way) => text(way, (world) => world.text(), REPLY);

/** The same text from the browser phone, by SMS and through a program's own channel. */
const everyWay = (cell) => ({ console: cell("phone"), channel: cell("sms"), library: cell("library") });
const skill = (words, expected, runs = 3) => everyWay((way) => often(text(way, words, expected), runs));

/** The cell must also have asked the model of this kind. */
const asking = (kind, cell) => async (world) => {
  const before = world.service.calls(kind).length;
  const time = await cell(world);
  assert(world.service.calls(kind).length > before, `The ${kind} model was not asked.`);
  return time;
};
const perceived = (kind, file) =>
  everyWay((way) => often(asking(kind, text(way, "what do you make of this?", REPLY, { file })), 3));
const photo = async ({ size }) => ({ type: "image/jpeg", bytes: await photoOf(size.megapixels) });
const voiceNote = ({ size }) => ({ type: "audio/wav", bytes: randomFillSync(silentWav(size.seconds), 44) });

/** A long command that the console runs. It agrees to whatever is asked. */
const consoleRun = (owner, kind, start, expected) =>
  timed(async () => {
    await start();
    const { state, output, problem, summary } = await until(
      async () => {
        const run = (await owner.get("voice")).runs[kind];
        if (run.question) await owner.call("PUT", `runs/${run.id}/answer`, { value: run.question.choices[0].value });
        return run.state !== "running" && run;
      },
      25,
      180_000,
    );
    assert(state === "done" && expected.test(summary + output), `${kind}: ${problem ?? summary + output}`);
  });
const started = (kind, body, expected) => (world) =>
  consoleRun(world.owner, kind, () => world.owner.done("POST", `runs/${kind}`, given(body, world)), expected);
function uploaded(owner, archive, expected) {
  const body = new FormData();
  body.append("file", new Blob([readFileSync(archive)]), "archive.csv");
  return consoleRun(owner, "import", () => owner.fetch("/api/console/runs/import", { method: "POST", body }), expected);
}

const importing = ({ archive }) => ["import", archive, "--me", "Robin"];
const inNewFolder = (world) => ({ env: world.newFolder() });
const account = ({ size }) =>
  Array.from({ length: size.moments }, (_, at) => `9:${10 + at} swam ${sentence(WORDS, 5)}`).join("\n");
let serial = 0;

export const FEATURES = [
  { name: "Help", command: often(command(["--help"], /Every day/), 3) },
  {
    name: "Start, until ready",
    input: STORED,
    async command({ service }) {
      await service.stop();
      const { child, output, finished } = spawnCommand(["start"], { env: service.env, cwd: service.folder });
      const time = await timed(() => until(() => output.stderr.includes("Understudy is ready")));
      child.kill();
      await finished;
      await service.launch();
      return time;
    },
    library: ({ library }) => library.stop().then(() => timed(async () => assert(!(await library.start()).problem))),
  },
  { name: "First reply after a start", input: STORED, channel: reply("sms"), library: reply("library") },
  { name: "Reply (the channel is Twilio)", input: of("words", "words"), ...everyWay((way) => often(reply(way))) },
  { name: "Reply on Telegram", input: of("words", "words"), channel: often(reply("telegram")) },
  { name: "Reply on iMessage", input: of("words", "words"), channel: often(reply("imessage")) },
  { name: "Reply to a web guest", input: of("words", "words"), channel: often(reply("guest")) },
  { name: "Reply in a group", input: of("words", "words"), channel: often(reply("group")) },
  { name: "Reply to a photo", input: of("megapixels", "megapixels"), ...perceived("vision", photo) },
  { name: "Reply to a voice note", input: of("seconds", "seconds"), ...perceived("speech", voiceNote) },
  { name: "The day and its photo", input: PHOTOS, ...skill("what did you do today?", "picture", 1) },
  { name: "Picture on request", input: PHOTOS, ...skill(() => `/pic a kettle with ${++serial} spouts`, "picture") },
  { name: "Reminder", input: STORED, ...skill("/remind in 2 days to call mum", /call mum/) },
  { name: "Their notes, `/memory`", input: STORED, ...skill("/memory", /remember|notes/i) },
  { name: "List of skills, `/help`", input: STORED, ...skill("/help", /\/remind/) },
  {
    name: "Message for the owner",
    input: STORED,
    channel: often(
      text("sms", () => `/human bring ${++serial} eggs`, /eggs/, { to: "owner" }),
      3,
    ),
    library: often(
      text("library", () => `/human bring ${++serial} eggs`, /eggs/, { to: "libraryOwner" }),
      3,
    ),
  },
  { name: "Look-up", input: PAGE, ...skill("/lookup when was the bridge finished?", /\/bridge/) },
  {
    name: "Check a claim",
    input: PAGE,
    command: command(["verify", "The bridge was finished in 1889"], /\/bridge/),
    ...everyWay((way) => async (world) => {
      await reply(way)(world);
      return text(way, "/source", /\/bridge/)(world);
    }),
  },
  {
    name: "Research, ten items",
    input: PAGE,
    command: command(["research", "How did people take the comet?"], /Comet 9/),
    ...skill("/dig how did people take the comet?", /\/reports\/|It passed/, 1),
  },
  {
    name: "Quiz, ten rounds",
    input: CHAT,
    channel: text("sms", "/quiz", /\/quiz\/\w/),
    library: text("library", "/quiz", /\/quiz\/\w/),
    command: (world) => withChatOf(world, 2).then(() => command(["quiz", "#2"], /\/quiz\/\w/)(world)),
    async console(world) {
      await withChatOf(world, 3);
      return timed(async () => {
        await world.owner.done("POST", "friends/3/quiz");
        await until(async () => (await world.owner.get("friends/3/quiz")).game.state === "ready", 10);
      }).finally(() => withChatOf(world, 1));
    },
  },
  { name: "Quiz scoreboard", input: FRIENDS, console: view("quiz", /"lost"/) },
  {
    name: "Owner's command",
    input: FRIENDS,
    console: often(request("POST", "commands", { text: "resume Friend 2" }, /Friend 2/)),
    channel: often(text("owner", "/resume Friend 2", /Friend 2/)),
  },
  {
    name: "Digest of a day",
    input: STORED,
    console: view("digest", /"label":"Ana"/),
    channel: often(text("owner", "/digest", /Ana/), 3),
  },
  { name: "Digest of a week", input: STORED, console: view("digest?span=week", /"label":"Ana"/) },
  { name: "Overview, on every page", input: FRIENDS, console: view("overview", /"waiting":[1-9]/) },
  { name: "Needs you", input: FRIENDS, console: view("attention", /"failures":\[\{/) },
  { name: "Conversations", input: FRIENDS, console: view("friends", /"label":"Ana"/) },
  { name: "Friends, searched", input: FRIENDS, console: view("friends?order=name&search=friend", /Friend 2/) },
  { name: "A thread", input: STORED, console: view("friends/1/conversation", /"from":"persona"/) },
  { name: "The browser phone", input: STORED, console: view("/api/phone", /"messages"/) },
  {
    name: "A friend's details",
    input: FRIENDS,
    command: command(["friend", "Ana"], /remembers/),
    console: view("friends/1", /"memories":\[\{/),
  },
  { name: "Chats to link", input: ARCHIVE, console: view("friends/2/chats?name=Ana", /"suggested":\[\{/) },
  { name: "Spending", input: STORED, console: view("spending", /"days":\[\{/) },
  { name: "Metrics", input: STORED, console: view("/metrics", /understudy_/) },
  { name: "Persona", console: view("persona", /bicycles/) },
  { name: "Drafts to approve", input: ARCHIVE, console: view("proposals", /"proposals":\[/) },
  { name: "Set-up guide", input: ARCHIVE, console: view("setup", /"steps":\[\{/) },
  { name: "Settings", console: view("settings", /DAILY_BUDGET_USD/) },
  { name: "Photos", input: PHOTOS, console: view("photos", /"photos":\[\{/) },
  {
    name: "Add a photo",
    input: of("megapixels", "megapixels"),
    console: often(async (world) => {
      const { bytes } = await photo(world);
      return timed(async () => assert.equal((await upload(world.owner, bytes)).ids.length, 1));
    }, 3),
  },
  {
    name: "Write the diary",
    input: of("moments", "moments"),
    command: command(["diary", "yesterday", "--replace"], /09:10 swam/, (world) => ({ input: account(world) })),
    console: often(
      change(
        "PUT",
        "journal/2020-01-01",
        (world) => ({ account: account(world) }),
        "journal?before=2020-01-02",
        /swam/,
      ),
    ),
    channel: text("owner", "/today swam in the river", /\d\d:\d\d/),
  },
  {
    name: "Read the diary",
    input: PHOTOS,
    command: command(["diary", "yesterday"], /^09:/m),
    console: view("journal", /"moments":\[\{/),
  },
  {
    name: "Story",
    input: PHOTOS,
    console: ({ owner }) =>
      timed(async () => {
        await owner.done("POST", "stories");
        await until(async () => (await owner.get("story")).story.url, 5);
      }),
  },
  {
    name: "Invite",
    input: FRIENDS,
    command: command(["invite", "Bo"], /t\.me/),
    console: often(request("POST", "invitations", () => ({ name: `Cy ${++serial}` }), /t\.me/)),
    channel: text("owner", "/invite Di", /t\.me/),
  },
  {
    name: "Correct a reply",
    input: STORED,
    console: often(change("PUT", "turns/1/correction", { reply: "nah mate" }, "friends/1", /nah mate/)),
  },
  {
    name: "Reply as yourself",
    input: STORED,
    console: (world) =>
      timed(async () => {
        await world.owner.done("POST", "friends/1/replies", { text: "on my way" });
        await until(() =>
          [...world.ways.sms.heard(), ...world.ways.imessage.heard()].some(({ text }) => /on my way/.test(text)),
        );
      }),
    channel: async (world) => {
      const time = await text("owner", "/tell Ana: nearly there", /nearly there/, { to: "sms" })(world);
      await world.owner.done("POST", "friends/1/hand-back");
      return time;
    },
  },
  {
    name: "Export a friend as CSV",
    input: STORED,
    console: request("GET", "friends/1/export.csv", undefined, /"friend".*"persona"/s),
  },
  {
    name: "Export a friend as JSON",
    input: STORED,
    console: request("GET", "friends/1/export.json", undefined, /"Ana"/),
  },
  {
    name: "Classify",
    input: of("lines", "lines"),
    command: command(["classify"], /^today\t/m, (world) => ({ input: linesFor(world) })),
  },
  {
    name: "Inspect an archive",
    input: of("archive", "messages"),
    command: command(({ archive }) => ["inspect", archive, "--me", "Robin"], /Robin/),
  },
  {
    name: "Import",
    input: of("archive", "messages"),
    command: command(importing, /Added [1-9]/, inNewFolder),
    async console({ context, settings, archive }) {
      const empty = await startService(context, { env: settings, twilio: false });
      return uploaded(consoleAt(empty.signInUrl), archive, /Added [1-9]/).finally(() => empty.stop());
    },
  },
  {
    name: "Import the same again",
    input: of("archive", "messages"),
    command: command(importing, /Added 0|already/),
    console: ({ owner, archive }) => uploaded(owner, archive, /Added 0|already/),
  },
  {
    name: "Import with the encoder on",
    input: of("month", "messages"),
    command(world) {
      writeArchive(join(world.scratch, "month.csv"), world.size.month);
      const env = { ...world.newFolder(), ...withEncoder() };
      return command(importing({ archive: "month.csv" }), /Added [1-9]/, { env })(world);
    },
  },
  {
    name: "Voice report",
    input: ARCHIVE,
    command: command(["voice", "show"], /holds [1-9]/),
    console: view("voice", /"messages":[1-9]/),
  },
  {
    name: "Voice search",
    input: ARCHIVE,
    command: command(["voice", "show", "--like", WORDS.slice(30, 38).join(" ")], /^20\d\d-/m),
  },
  { name: "Voice review, `--all`", input: ARCHIVE, command: command(["voice", "show", "--all"], /Ana Reis/) },
  { name: "Dataset", input: ARCHIVE, command: command(["dataset", "--out", "dataset"], /train\.jsonl/) },
  {
    name: "Replay",
    input: `${of("replayed", "messages")} (the usual size)`,
    command: command(({ chat }) => ["replay", chat, "--me", "Robin"], /[1-9]\d* replies arrived/),
  },
  {
    name: "Likeness",
    input: of("replies", "replies"),
    command: command(({ size }) => ["likeness", "--yes", "--replies", `${size.replies}`], /Told apart/),
    console: started("likeness", ({ size }) => ({ replies: size.replies }), /Told apart/),
  },
  {
    name: "Facts",
    input: ARCHIVE,
    command: asking("json", command(["facts", "--yes", "--again"], /./)),
    console: asking("json", started("facts", {}, /./)),
  },
  { name: "Init", command: command(["init", "--yes", "--name", "Robin", "--city", "Lisbon"], /Wrote/, inNewFolder) },
  { name: "Connect", command: command(["connect"], /\/twilio\/messages/) },
  { name: "Doctor", input: STORED, command: command(["doctor"], /^ok +Store/im) },
  {
    name: "Change a setting",
    input: STORED,
    console: ({ owner }) =>
      timed(async () => {
        await owner.done("PUT", "settings", { values: { QUIET_HOURS: "22-8" } });
        const isInUse = ({ isApplying, groups }) => !isApplying && JSON.stringify(groups).includes("22-8");
        await until(() => owner.get("settings").then(isInUse, () => false), 10);
      }),
  },
  { name: "Back up", input: `${STORED}, ${PHOTOS}`, command: command(["backup", "all.backup"], /Saved [1-9]/) },
  {
    name: "Restore",
    input: `${STORED}, ${PHOTOS}`,
    async command(world) {
      if (!existsSync(join(world.scratch, "all.backup"))) await world.run(["backup", "all.backup"], /Saved/);
      const env = { ...world.newFolder(), PORT: await idlePort(world.context) };
      return command(["restore", "all.backup"], /Restored [1-9]/, { env })(world);
    },
  },
  {
    name: "Remove a word from the voice",
    input: ARCHIVE,
    command: command(["voice", "remove", "--word", WORDS[30]], /Erased [1-9]/),
  },
  {
    name: "Erase a friend",
    input: STORED,
    console: change("POST", "friends/2/erase", undefined, "friends/2/conversation", /"messages":\[\]/),
    channel: text("sms", "/forget", /erased|forgot/i),
    library: text("library", "/forget", /erased|forgot/i),
  },
];

const linesFor = ({ size }) =>
  ["what did you do today?", ...Array.from({ length: size.lines - 1 }, () => sentence(WORDS, 8))].join("\n");

/** A friend's open game is used again, so each way makes one for another friend, from the same chat. */
async function withChatOf({ owner }, id) {
  const [{ key }] = (await owner.get("chats?search=Ana Reis 0")).chats;
  await owner.done("PUT", `friends/${id}/chats`, { key, linked: true, move: true });
}
