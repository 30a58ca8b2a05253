// An archive in which every exchange can be told from every other by one word.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { runCommand } from "../support/command.js";
import { ANA, BEN } from "../support/setup.js";

const THINGS = `kettle ladder pillow banjo turnip canoe lantern teapot hammock walnut trumpet scooter blanket cactus
  waffle anchor barrel carpet drum easel fern goose helmet igloo jigsaw kite lemon mitten noodle oar parsnip quilt`.split(
  /\s+/,
);

export const realReplyTo = (said) => `the ${/the (\w+)/.exec(said)[1]} isn't mine... sorry`;

/** Ana has `count` exchanges, and Ben three, which are the oldest. */
export async function importChats({ folder, env }, count = 14) {
  const rows = [["time", "conversation", "sender", "text"]];
  // A number that has been silent for two years would not link by itself.
  const lastYear = new Date().getUTCFullYear() - 1;
  const add = (day, chat, said, replies) => {
    const at = (minute) => new Date(Date.UTC(lastYear, 0, 1 + day, 12, minute)).toISOString();
    rows.push([at(0), chat, chat, said], ...replies.map((reply, index) => [at(index + 1), chat, "me", reply]));
  };
  for (const [day, thing] of ["zither", "yurt", "xylophone"].entries())
    add(day, BEN, `got a ${thing}`, [`a ${thing}, wow`]);
  for (const [day, thing] of THINGS.slice(0, count).entries())
    add(10 + day, ANA, `who left the ${thing} <b>out</b>`, [`the ${thing} isn’t mine…`, "*sorry*"]);
  const path = join(folder, "chats.csv");
  writeFileSync(path, rows.map((row) => row.map((cell) => `"${cell}"`).join()).join("\n"));
  const { code, stderr } = await runCommand(["import", path, "--me", "me"], {
    env: { PERSONA_DIR: env.PERSONA_DIR, DATA_DIR: env.DATA_DIR, ENCODER_MODEL: env.ENCODER_MODEL },
    cwd: folder,
  });
  if (code !== 0) throw new Error(stderr);
}
