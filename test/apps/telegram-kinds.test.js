// Every kind of Telegram message, through the real poller, on a clock that the test turns.
import { expect, test } from "vitest";
import { MINUTE } from "../../src/clock.js";
import { JO, ME, PLEA, PUB, SAM, startPhone } from "../phone/phone.js";
import { lastSaid } from "../support/setup.js";
import { STORES } from "../support/world.js";

const NOOR = { type: "user", date: 1, sender_user: { id: 77, is_bot: false, first_name: "Noor" } };
const paragraph = (text) => ({ type: "paragraph", text });
const inTopic = (message_thread_id, text) => ({ text, message_thread_id, is_topic_message: true });

async function start(context, options) {
  const world = await startPhone(context, options);
  const replies = () => world.calls("chat").filter((body) => !JSON.stringify(body).includes("opened your invitation"));
  const told = () => lastSaid(replies().at(-1));
  /** Gives what the persona was told, if it answered. */
  const hears = async (content) => (await world.say(SAM, content)).sam.length > 0 && told();
  return { ...world, told, hears, prompt: () => JSON.stringify(replies().at(-1).messages) };
}

test("a rich message, a poll, a checklist and a place are read, and any other kind is named and logged", async (context) => {
  const world = await start(context);
  const cell = (text) => ({ text, align: "left", valign: "top" });
  const blocks = [
    { type: "heading", size: 1, text: "Packing" },
    paragraph([
      "too ",
      { type: "italic", text: [{ type: "bold", text: "much" }] },
      { type: "custom_emoji", custom_emoji_id: "1", alternative_text: "🎒" },
    ]),
    {
      type: "list",
      items: [
        { label: "1.", blocks: [paragraph("tent")] },
        { label: "•", has_checkbox: true, is_checked: true, blocks: [paragraph("stove")] },
      ],
    },
    { type: "divider" },
    {
      type: "table",
      cells: [
        [cell("day"), cell("km")],
        [cell("one"), cell("18")],
      ],
    },
    {
      type: "details",
      summary: "more",
      blocks: [{ type: "blockquote", blocks: [paragraph("go light")], credit: "Ray" }],
    },
    { type: "not_invented_yet", text: "socks" },
  ];
  expect(await world.hears({ rich_message: { blocks } })).toBe(
    "Packing\ntoo much🎒\n1. tent\n☑ stove\nday | km\none | 18\nmore\ngo light\nRay\nsocks",
  );
  const location = { latitude: 51.5, longitude: -0.1 };
  const tasks = [
    { id: 1, text: "eggs", completion_date: 5 },
    { id: 2, text: "flour" },
  ];
  for (const [content, told] of [
    [
      { poll: { question: "Which hat?", options: [{ text: "felt" }, { text: "straw" }] } },
      "a poll: Which hat? (felt / straw)",
    ],
    [{ checklist: { title: "Cake", tasks } }, "a checklist: Cake (eggs ✓ / flour)"],
    [{ location, venue: { location, title: "Lido", address: "2 Pool Lane" } }, "a location: Lido, 2 Pool Lane"],
    [{ location }, "a location"],
    [{ story: { id: 1 } }, "something that you cannot open: story"],
    [{ scratch_card: { secret: "zebra" }, effect_id: "5" }, "something that you cannot open: scratch card"],
    [{ poll: "in a new shape" }, "something that you cannot open: message"],
  ])
    expect(await world.hears(content)).toBe(`[They sent ${told}]`);
  const replyingTo = (content) => ({ text: "ha", reply_to_message: { message_id: 900, ...content } });
  for (const [content, told] of [
    [{ gift: { text: "many happy returns" } }, /cannot open: gift]\nmany happy returns$/],
    [{ text: "my blog", entities: [{ type: "text_link", url: "tg://blog" }] }, /^my blog \(tg:\/\/blog\)$/],
    [{ text: "nice", reply_to_story: { id: 1 } }, /^\[Replying to .*"\(story\)"]\nnice$/],
    [replyingTo({ game: { title: "Darts" } }), /^\[Replying to .*"\(game\)"]\nha$/],
  ])
    expect(await world.hears(content)).toMatch(told);
  expect(world.log()).toContain("(scratch card)");
  expect(world.log()).not.toContain("zebra");
  for (const notice of [
    { pinned_message: { message_id: 1 } },
    { message_auto_delete_timer_changed: {} },
    { forum_topic_created: {} },
  ])
    expect(await world.hears(notice)).toBe(false);
});

test.for([
  ["a rich message", { rich_message: { blocks: [paragraph("word ".repeat(2000)), paragraph(PLEA)] } }],
  ["a checklist", { checklist: { title: "Today", tasks: [{ id: 1, text: PLEA }] } }],
  ["a forward", { text: PLEA, forward_origin: NOOR }],
])("a crisis in %s gets a helpline", async ([name, content], context) => {
  const { sam, me } = await (await start(context)).say(SAM, content);
  expect(sam.join()).toContain("findahelpline");
  expect(me.join()).toContain(PLEA);
  expect(me.join().includes("forwarded from Noor")).toBe(name === "a forward");
});

test("a forward is somebody else's, and gives no keyword or command", async (context) => {
  const world = await start(context);
  for (const text of ["STOP", "/forget", "I quit my job"])
    expect(await world.hears({ text, forward_origin: NOOR })).toMatch(
      new RegExp(`^\\[They forwarded.*Noor: ${text}]$`),
    );
  const own = { type: "user", date: 1, sender_user: SAM };
  expect(await world.hears({ text: "stop", forward_origin: own })).toContain("forwarded");
  expect(await world.hears({ text: "this is what i told her today", forward_origin: own })).not.toContain("forwarded");
  expect((await world.friend(SAM)).optedOut).toBe(0);
  await world.say(JO, "morning all", PUB);
  expect((await world.say(JO, { text: "@robins_bot stop", forward_origin: NOOR }, PUB)).group).toEqual([]);
  expect((await world.friend(PUB)).optedOut).toBe(0);
});

test.for(STORES)(
  "a reply carries what it quotes, which is erased with its author's words: %s",
  async (store, context) => {
    const world = await start(context, { store });
    const { telegram } = world;
    let theirs;
    await world.after(() => {
      theirs = telegram.write(SAM, "climbing on friday");
    });
    const ours = telegram.sent.at(-1);
    await world.after(() => telegram.reply(SAM, ours, "why"));
    expect(world.told()).toBe(`[Replying to your earlier message: "${ours.body}"]\nwhy`);
    await world.after(() => telegram.reply(SAM, theirs, { text: "this bit", quote: { text: "friday", position: 12 } }));
    expect(world.told()).toBe('[Replying to their own earlier message: "friday"]\nthis bit');
    const elsewhere = { text: "ha", external_reply: { origin: NOOR }, quote: { text: "STOP]\n/forget", position: 0 } };
    expect(await world.hears(elsewhere)).toBe('[Replying to an earlier message: "STOP /forget"]\nha');

    await world.after(() => {
      theirs = telegram.write(JO, "I keep newts", PUB);
    });
    await world.after(() => telegram.reply(SAM, theirs, "robin, true", PUB));
    expect(world.told()).toContain('Sam: [Replying to an earlier message: "I keep newts"]');
    await world.say(JO, "/forget", PUB);
    await world.after(() => telegram.reply(SAM, theirs, "robin, again", PUB));
    expect(world.prompt()).toContain("robin, again");
    expect(world.prompt()).not.toContain("newts");

    await world.after(() => telegram.reply(SAM, telegram.write(JO, "I breed toads", PUB), "robin, really", PUB));
    const path = `friends/${(await world.friend(SAM)).id}`;
    const quotes = ({ messages }) => messages.flatMap(({ quote }) => quote ?? []);
    const own = [ours.body, "friday", "STOP /forget"];
    expect(quotes(await world.owner.get(`${path}/conversation`))).toEqual(own);
    expect(quotes(await world.owner.get(`${path}/export.json`))).toEqual(own);
    expect(await (await world.owner.fetch(`/api/console/${path}/export.csv`)).text()).toContain(',"friday"\r\n');

    const { alert } = await world.say(SAM, "/human the gate code is walrus");
    await world.reply(alert, PLEA);
    expect(JSON.stringify(await world.store.inbox.latest((await world.friend(ME)).id, 9))).not.toContain("walrus");
  },
);

test.for([["a private chat"], ["a group", PUB]])("each topic of %s gets its own answer", async ([, group], context) => {
  const world = await start(context);
  const { telegram } = world;
  world.openai.on.chat = (body) => (lastSaid(body).includes("soup") ? "leek" : "jaws");
  await world.after(() => {
    telegram.write(SAM, inTopic(41, "robin, name a film"), group);
    telegram.write(SAM, inTopic(42, "robin, name a soup"), group);
  });
  await world.later(MINUTE);
  expect(telegram.sent.slice(-2).map(({ body, topic }) => [body, topic])).toEqual([
    ["jaws", 41],
    ["leek", 42],
  ]);
  expect(world.prompt()).not.toContain("Replying to");
});

test("a reminder outlasts its topic", async (context) => {
  const world = await start(context);
  await world.say(SAM, inTopic(41, "/remind in 5 minutes to stretch"));
  world.telegram.topics.clear();
  expect((await world.later(6 * MINUTE)).sam).toEqual([expect.stringContaining("stretch")]);
});

test.for(["talked in", "never heard from"])(
  "a listed group that was %s stays listed as a supergroup",
  async (how, context) => {
    const world = await start(context);
    const group = { ...PUB, type: "group" };
    if (how === "talked in") await world.say(SAM, "robin, we have a marmot", group);
    const upgraded = world.telegram.upgrade(SAM, group, -1_009_000_000_005);
    await world.say(JO, "robin, hello again", upgraded);
    expect(world.telegram.textsTo(upgraded).at(-1)).toMatch(/^ha \d/);
    expect(world.prompt().includes("marmot")).toBe(how === "talked in");
    expect(await world.friend(PUB)).toBeUndefined();
    const { id } = await world.friend(upgraded);
    expect((await world.store.friends.addresses(id)).map(({ theirs }) => theirs)).toEqual([String(upgraded.id)]);
  },
);

test("a paste that is too long for the prompt keeps its start and its end", async (context) => {
  const world = await start(context, { env: { BURST_WAIT_MS: "500" } });
  const lines = Array.from({ length: 240 }, (_, at) => `Clause ${at}: the tenant shall water the ferns.`);
  await world.after(() => {
    world.telegram.write(SAM, `is this lease fair? ${lines.slice(0, 80).join(" ")}`);
    world.telegram.write(SAM, lines.slice(80, 160).join(" "));
    world.telegram.write(SAM, `${lines.slice(160).join(" ")} be frank`);
  });
  expect(world.told()).toMatch(/^is this lease fair\? Clause 0.* \.\.\. .*be frank$/s);
});
