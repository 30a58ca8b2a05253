// The console's pages, for a phone that cannot open them.

import { ownWords } from "../../delivery/inbox/contents.js";
import { momentsBetween } from "../../life/camera-roll.js";
import { labelOf, reachedAt } from "../../people/naming.js";
import { strangersAmong } from "../../people/standing.js";
import type { Service } from "../../service.js";
import { reaches } from "../../store/outbox.js";
import { cut } from "../../text/cut.js";
import { quotable, untappable } from "../../text/quote.js";
import { oneLine } from "../../text/subjects.js";
import { scoresOf } from "../quiz/scores.js";

const SHOWN = 8;
const LINE_LENGTH = 140;

export async function pageInWords(service: Service, page: string): Promise<string> {
  const [name = "", id] = page.split("/");
  const lines = await (id ? aboutFriend(service, name, Number(id)) : aboutAll(service, name));
  const short = lines.map((line) => untappable(cut(oneLine(line), LINE_LENGTH)));
  return short.join("\n") || "There is nothing there.";
}

async function aboutFriend(service: Service, page: string, id: number): Promise<string[]> {
  const { store } = service;
  const friend = await store.friends.byId(id);
  if (page === "friends") {
    const details = [reachedAt(service, friend), friend.relationship, friend.tone].filter(Boolean).join(", ");
    return [details, ...(await store.memories.of(id)).slice(-SHOWN).map(({ text }) => text)];
  }
  const theirs = (await store.inbox.latest(id, SHOWN)).map((text) => {
    // In quotes, so that no member of a group can pass for the stand-in.
    const who = text.speakerName ? `"${quotable(text.speakerName)}"` : labelOf(service, friend);
    return { at: text.receivedAt, line: `${who}: ${quotable(ownWords([text]).join(" ")) || "(an attachment)"}` };
  });
  const ours = (await store.outbox.latest(id, SHOWN))
    .filter((row) => reaches(row) && row.kind !== "alert" && row.kind !== "disclosure")
    .map(({ createdAt, kind, text, words }) => ({
      at: createdAt,
      line: kind === "owner" ? `You: ${words ?? text}` : `Stand-in: ${text || "(a photo)"}`,
    }));
  return [...theirs, ...ours]
    .sort((a, b) => a.at - b.at)
    .slice(-SHOWN)
    .map(({ line }) => line);
}

async function aboutAll(service: Service, page: string): Promise<string[]> {
  const { store, channels } = service;
  if (page === "journal" || page === "photos")
    return (await momentsBetween(store, service.today(), service.today())).map(({ time, text }) => `${time} ${text}`);
  if (page === "quiz") {
    const scores = await scoresOf(store, (friend) => labelOf(service, friend));
    return scores.friends.map(({ name, fooled, rounds }) => `${name} was fooled in ${fooled} of ${rounds}`);
  }
  if (page === "persona") {
    const { name, city, bio, facts } = service.persona().profile;
    return [name, city ?? [], bio ?? [], facts.slice(0, SHOWN)].flat();
  }
  const friends = (await store.records.friends()).sort((a, b) => b.lastTextAt - a.lastTextAt);
  const listed = (some: typeof friends, before = "") =>
    some.slice(0, SHOWN).map((friend) => `${before}#${friend.id} ${labelOf(service, friend)}`);
  if (page !== "attention") return listed(friends.filter((friend) => channels.isWelcome(friend)));
  const failures = await store.failures.count();
  return [
    // Without a friend's own words, which their erasure would not find here.
    ...(await store.alerts.unseen(SHOWN)).map(({ summary }) => summary),
    ...(failures > 0 ? [`Failed replies, which are in the console: ${failures}`] : []),
    ...listed(strangersAmong(service, friends), "Not let in: "),
  ];
}
