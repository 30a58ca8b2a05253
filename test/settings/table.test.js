// `npm run docs:settings` writes docs/settings.md from the table, by way of the snapshot below.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readSettings } from "../../src/settings/settings.js";
import { GROUPS, ROLE_TABLE, TABLE } from "../../src/settings/table.js";

const DOCS = new URL("../../docs/", import.meta.url);

const INTRO = `# Settings

Change a setting on the console's Settings page, or in \`.env\` in the working folder. An environment variable overrides both. No setting
is required. Start-up lists every invalid value, and points out a likely typo such as \`DAILY_BUDGET\`. In \`.env\`, put single quotes
around a value that contains \`#\`.

- **A change takes effect within seconds, with no restart.** Running jobs get up to 25 seconds to finish, and the listeners close for a
  moment. If Understudy cannot run with the new values, it keeps the old ones and says why.
- \`DATA_DIR\`, \`PERSONA_DIR\`, \`DATABASE_URL\` and \`REDIS_URL\` do need a restart, because you must move the data too.
- The Settings page never shows a key, token or password. If you change a server's address there, you must type its key again, and mark it
  as private again.
- The page cannot change a setting marked †, because those name a program or a path, or control access to the console. It is read-only
  under \`serve\` and in [the library](library.md).

This page is generated from \`src/settings/table.ts\` by \`npm run docs:settings\`.`;

const BY_ROLE = {
  "Each model": "Replace `<ROLE>` with one of these, as in `PERSONA_MODEL`.",
  Prices: "The budget is worked out from these. Here `<ROLE>` is `PERSONA`, `VISION` or `UTILITY`.",
};

function table(rows) {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const line = (cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`;
  return [rows[0], widths.map((width) => "-".repeat(width)), ...rows.slice(1)].map(line).join("\n");
}

function rowOf([name, { role, label, about, see, schema, isFileOnly, ...row }]) {
  const choices = schema.meta()?.choices?.map((one) => `\`${one}\``);
  const sentences = [
    `${see ? `[${label}](${see})` : label}${choices ? `: ${new Intl.ListFormat("en-GB", { type: "disjunction" }).format(choices)}` : ""}`,
    ...(about ? [about.replace(/\.$/, "").replace("*", "`*`")] : []),
  ];
  return [
    `\`${role ? name.replace(/^[A-Z]+/, "<ROLE>") : name}\`${isFileOnly ? " †" : ""}`,
    row.default ? `\`${row.default}\`` : (row.usually ?? "").replace(/^http.*/, "`$&`"),
    sentences.join(". "),
  ];
}

const roles = table([
  ["Role", "Used for", "Default with an OpenAI key", "Timeout", "With no model"],
  ...Object.entries(ROLE_TABLE).map(([role, { does, model, timeoutMs, whenOff }]) => [
    ...[`\`${role.toUpperCase()}\``, does, `\`${model}\``, `${timeoutMs / 1000} s`, whenOff],
  ]),
]);

test("docs/settings.md is the table", async () => {
  const sections = Object.entries(GROUPS).flatMap(([title, settings]) => [
    `## ${title}`,
    ...(BY_ROLE[title] ? [BY_ROLE[title]] : []),
    ...(title === "Each model" ? [roles] : []),
    table([
      ["Setting", "Default", "Meaning"],
      ...Object.entries(settings)
        .filter(([, { role = "persona" }]) => role === "persona")
        .map(rowOf),
    ]),
  ]);
  await expect(`${[INTRO, ...sections].join("\n\n")}\n`).toMatchFileSnapshot("../../docs/settings.md");
});

test("every row is read by something, and its default is one that it takes", () => {
  const asked = new Set(["OLLAMA_HOST", "LM_STUDIO_HOST", "SD_SERVER_HOST", "A1111_HOST"]);
  const given = { SEARXNG_URL: "http://localhost:8080", TWILIO_AUTH_TOKEN: "t" };
  expect(() => readSettings(new Proxy(given, { get: (_, name) => asked.add(name) && given[name] }))).toThrow("Twilio");
  expect([...asked].sort()).toEqual([...TABLE.keys()].sort());

  const defaults = Object.fromEntries([...TABLE].map(([name, row]) => [name, row.default]));
  expect(readSettings(defaults)).toEqual(readSettings({}));
});

test("whatever looks like a key is a secret, and the example file holds only settings", () => {
  for (const [name, row] of TABLE)
    if (/(API_KEY|_TOKEN|PASSWORD)$|^(DATABASE|REDIS)_/.test(name)) expect(row.isSecret, name).toBe(true);
  const example = readFileSync(new URL("../.env.example", DOCS), "utf8").match(/(?<=^#)\w+(?==)/gm);
  expect(example.filter((name) => !TABLE.has(name))).toEqual(["POSTGRES_PASSWORD"]);
});
