// The real replies that the benchmarks use. They are read from the source files, so that no change to the import moves them.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { parse } from "csv-parse/sync";

export const OWNERS = {
  Nicolas: ["nicolas-nebraas", "vanessa-nicolas"],
  Vanessa: ["vanessa-nicolas"],
  Nebraas: ["nicolas-nebraas"],
};
const HELD_OUT = 100;
const CONVERSATION_GAP = 3 * 60 * 60 * 1000;

export const fileOf = (samples, chat) => resolve(samples, "friendships", `${chat}.csv`);

/** Each turn of the owner's that answers one of the friend's, with the conversation so far. A line is a bubble. */
export function exchangesIn(file, owner) {
  const rows = parse(readFileSync(file), { columns: true });
  const friend = rows.find(({ sender }) => sender !== owner).sender;
  const exchanges = [];
  let [lines, open] = [[], undefined];
  for (const [row, { conversation, timestamp, sender, text: typed }] of rows.entries()) {
    const [at, by] = [Date.parse(timestamp), sender === owner ? "me" : "friend"];
    const isNew = conversation !== rows[row - 1]?.conversation || at - lines.at(-1)?.at > CONVERSATION_GAP;
    if (isNew) [lines, open] = [[], undefined];
    for (const text of typed.split("\n").flatMap((line) => line.replace(/\s+/g, " ").trim() || [])) {
      if (by === "friend") open = undefined;
      else if (lines.at(-1)?.by === "friend") {
        const turn = lines.slice(lines.findLastIndex((line) => line.by === "me") + 1);
        const said = turn.map((line) => line.text).join("\n");
        open = { at, session: lines[0].at, friend, conversation: [...lines], said, reply: [] };
        exchanges.push(open);
      }
      open?.reply.push(text);
      lines.push({ at, by, text });
    }
  }
  return exchanges;
}

/** The owner's latest replies, conversation by conversation. */
export function heldOutOf(samples, owner) {
  return OWNERS[owner]
    .flatMap((chat) => exchangesIn(fileOf(samples, chat), owner))
    .sort((a, b) => a.at - b.at)
    .slice(-HELD_OUT)
    .sort((a, b) => a.session - b.session || a.at - b.at);
}
