import { expect, test } from "vitest";
import { typedSecrets } from "../support/typed-secrets.js";
import { withAna, workplace } from "../voice/support.js";

const FRIENDS = ["Mark Dunne", "Grace Liu", "Bill Ostrow"];

/** Imports each "friend > me" as a session of its own, and gives those that reach a dataset, the strictest exit. */
async function kept(context, exchanges) {
  const place = workplace(context);
  const sessions = exchanges.map((exchange) => exchange.replace(" > ", "\n>").split("\n"));
  await place.add([
    ...sessions.map((lines, index) => [`+4477009001${String(index).padStart(2, "0")}`, lines]),
    ...FRIENDS.map((friend) => [friend, ["unanswered"]]),
  ]);
  return place.held({ exit: "dataset" }).sort();
}

test.for(
  Object.entries({
    "a private word in a texting spelling": [
      "news? > 8 weeks preggo",
      "wyd > h0rny",
      "and? > best seggs ever",
      "miss me > send nudez",
      "well > im pregnanttt",
      "how was he > 2nd date is thurs",
      "anything new > im in love w my flatmate",
      "u seeing any1 > maybe",
    ],
    "a drug or an operation that is in no list": ["better? > the zopiclone helps", "when > tonsillectomy is friday"],
    "pay with no currency": ["the offer? > 85k", "is it good > like 31/hr"],
    "an indirect confidence": ["so? > he came out to me", "tea? > she got let go", "good night? > got laid"],
    "a password that is asked for in other words": [
      "whats the passwrd again > correct horse",
      "hulu login > tangerinedream",
      "spotify pass? > velvetcactus",
      "hm > p/w is gingersnap",
      "laptop is locked > marmalade",
      "how do i get on the internet here > limoncello",
    ],
    "a short or round code": ["and on the back > 914", "which one > just do 258000"],
    "an address, a handle or a site in short": [
      "which house > 52 pemberton cres",
      "send addr > 19 coldharbour",
      "add me on snap > k im zoezoeono",
      "link? > zoeono.studio",
    ],
    "somebody who is in no address book": [
      "who is coming > me, jess and connor",
      "who is it > Thaddeus is, after school",
      "who said > my boss darren",
      "who is the new guy > his name is kofi",
    ],
    "a friend whose name is a word": [
      "who booked > mark did lol",
      "who with > w/ bill atm",
      "where > gave it to grace",
    ],
  }),
)("%s reaches no dataset", async ([, exchanges], context) => {
  expect(await kept(context, exchanges)).toEqual([]);
});

test.for(typedSecrets("first"))("the typed set: $kind", async ({ kind, sessions }, context) => {
  const place = workplace(context);
  await place.add([
    ...sessions.map(({ lines }, index) => [`+4477009002${String(index).padStart(2, "0")}`, lines]),
    ["Ana Reis", ["tea?", ">please"]],
  ]);
  const isStored = !/^(?:numbers|emails|addresses|passwords|codes)/.test(kind);
  const held = place.lines({ exit: isStored ? "dataset" : "owner" });
  const secrets = sessions.flatMap((session) => session.secrets);
  expect(secrets.filter((secret) => held.join("\n").includes(secret))).toEqual([]);
  expect(held.length).toBeGreaterThan(kind === "ordinary" ? sessions.length : 0);
});

test("talk that only resembles those is kept", async (context) => {
  const ordinary = [
    "how far > ran a 10k",
    "score? > 100",
    "when > july, in paris",
    "ready > ty, yes",
    "pub quiz? > lolol yesss",
    "how many came > about 25000",
    "busy? > i have to mark essays",
    "which floor > 2nd",
    "where are u > 10 mins away",
    "where is it > on the main road",
    "who won > dunno, obv not us",
    "plans? > sleepover",
    "how was it > unbelievable",
    "na und > Entschuldigung",
  ];
  expect(await kept(context, ordinary)).toEqual(ordinary.toSorted());
});

test("the import's sample shows no reply twice", async (context) => {
  const place = workplace(context);
  await place.add(withAna(...Array(8).fill(["film?", ">ooh yes"]), ["tea?", ">please"]));
  const { stdout } = await place.run("voice", "show");
  expect(stdout.match(/you: .*/g).sort()).toEqual(["you: ooh yes", "you: please"]);
});
