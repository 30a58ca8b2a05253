import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { breaches } from "./imports.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

test("imports run one way, with no cycles, and each SDK stays behind its port", () => {
  const paths = ["cli", "workers", "src", "classifier", "web"]
    .flatMap((folder) => readdirSync(join(ROOT, folder), { recursive: true }).map((name) => `${folder}/${name}`))
    .filter((path) => /\.tsx?$/.test(path) && !path.includes("node_modules"));
  expect(paths).toContain("src/store/store.ts");
  expect(breaches(Object.fromEntries(paths.map((path) => [path, readFileSync(join(ROOT, path), "utf8")])))).toEqual([]);
});

test.for([
  ["src/store/a.ts", 'import { b } from "../turn/b.js";', "not below it"],
  ["src/models/a.ts", 'import type { B } from "../voice/b.js";', "not below it"],
  ["src/skills/a.ts", 'await import("../../workers/b.js");', "not below it"],
  ["src/media/a.ts", 'type B = import("../server/b.js").B;', "not below it"],
  ["classifier/a.ts", 'export * from "../src/models/b.js";', "not below it"],
  ["src/text/a.ts", 'import "../../classifier/b.js";', "not below it"],
  ["src/turn/a.ts", 'const isFree = medium === "browser";', "names a medium"],
  ["src/skills/api/a.ts", 'import type { Service } from "../../service.js";', "not below it"],
  ["src/utils/a.ts", "", "in no layer"],
  ["workers/a.ts", 'import OpenAI from "openai";', "kept to src/models"],
  ["src/server/a.ts", 'import { a } from "twilio/lib/webhooks/webhooks.js";', "kept to src/channels/twilio"],
  ["src/turn/a.ts", 'import { b } from "../channels/twilio/b.js";', "behind a port"],
  ["src/server/a.ts", 'import { sql } from "kysely";', "kept to src/store"],
  ["src/setup/a.ts", 'db.selectFrom("friends");', "writes SQL"],
  ["web/a.tsx", 'import { b } from "../src/server/b.js";', "only types"],
])("%s may not say %s", ([path, text, why]) => {
  expect(breaches({ [path]: text })).toEqual([expect.stringContaining(why)]);
});

test("a cycle is found, between files or between folders", () => {
  expect(breaches({ "cli/a.ts": 'import "./b.js";', "cli/b.ts": 'import type { A } from "./a.js";' })).toEqual([
    "A cycle: cli/a.ts > cli/b.ts > cli/a.ts.",
  ]);
  expect(
    breaches({ "src/store/a.ts": 'import "../models/b.js";', "src/models/c.ts": 'import "../store/d.js";' }),
  ).toEqual(["A cycle: src/store > src/models > src/store."]);
});
