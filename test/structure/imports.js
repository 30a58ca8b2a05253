// The rules on who may import what, as docs/architecture.md gives them, and the reading of imports from source.
import { dirname, join } from "node:path/posix";
import { parseSync, Visitor } from "vite";

/** From the top down. A part may import from its own row and from those below. */
const LAYERS = [
  ["cli"],
  ["src/index.ts", "src/testing", "src/app.ts", "src/wiring.ts"],
  ["workers"],
  ["src/server", "src/setup", "src/tuning"],
  ["src/turn"],
  ["src/skills"],
  ["src/reply"],
  ["src/people", "src/life"],
  ["src/service.ts"],
  ["src/delivery", "src/skills/api"],
  ["src/voice", "src/care", "src/media"],
  ["src/channels", "src/models", "src/store", "src/settings"],
  ["classifier"],
  [
    "src/text",
    ...["child-environment", "clock", "errors", "log", "native", "package-files"].map((name) => `src/${name}.ts`),
  ],
];

/** The only places that may import each of these packages. */
const KEPT_TO = {
  twilio: ["src/channels/twilio"],
  grammy: ["src/channels/telegram"],
  "json-rpc-2.0": ["src/channels/imessage"],
  openai: ["src/models"],
  "node-llama-cpp": ["src/models/gguf"],
  "onnxruntime-node": ["src/models/encoder"],
  kysely: ["src/store"],
  pg: ["src/store"],
  // People's archives and voice.db are SQLite files too, but not the service's database.
  "better-sqlite3": ["src/store", "src/voice"],
  bullmq: ["src/delivery/queue"],
  ioredis: ["src/delivery/queue"],
  fastify: ["src/server"],
};

/** Who may look inside a folder. The rest of the service reaches Twilio through the Channel port. */
const INSIDES = {
  "src/channels/twilio": ["src/wiring.ts", "src/settings/phone.ts", "src/setup", "cli/connect.ts"],
  "src/channels/telegram": ["src/wiring.ts", "src/settings/telegram.ts", "src/setup", "cli/connect.ts"],
  "src/channels/imessage": ["src/wiring.ts", "src/settings/phone.ts", "src/setup"],
};
/**
 * Only a channel, its settings and the commands that set it up know which media there are.
 * Archives have their own, and a page has the `sms:` link.
 */
const MEDIA = {
  names: /["'`](sms|whatsapp|browser|telegram|imessage)[:"'`]/,
  knownTo: ["src/channels", "src/voice/archive", "src/setup", "web/chat/linked-text.tsx"],
};
const QUERY_BUILDER = /\.(selectFrom|insertInto|updateTable|deleteFrom|executeQuery)\(/;

const isIn = (path, places) => places.some((place) => path === place || path.startsWith(`${place}/`));
const partOf = (path) => LAYERS.flat().findLast((part) => isIn(path, [part]));
const layerOf = (path) => LAYERS.findLastIndex((parts) => isIn(path, parts));

/** `sources` maps each file's path to its text. Gives a sentence for each breach. Imports of types count too. */
export function breaches(sources) {
  const found = [];
  const [files, parts] = [new Map(), new Map()];
  const link = (graph, from, to) => graph.set(from, (graph.get(from) ?? new Set()).add(to));

  for (const [file, text] of Object.entries(sources)) {
    const isPage = isIn(file, ["web"]);
    if (!isPage && !partOf(file)) found.push(`${file} is in no layer. Give its folder a place in LAYERS.`);
    if (!isIn(file, ["src/store"]) && QUERY_BUILDER.test(text)) found.push(`${file} writes SQL. Move it to src/store.`);

    if (!isIn(file, MEDIA.knownTo) && MEDIA.names.test(text)) found.push(`${file} names a medium. Ask its channel.`);

    for (const { name, isType } of importsOf(file, text)) {
      if (!name.startsWith(".")) {
        const places = KEPT_TO[name.split("/")[0]];
        if (places && !isIn(file, places))
          found.push(`${file} imports ${name}, which is kept to ${places.join(", ")}.`);
        continue;
      }
      const stem = join(dirname(file), name).replace(/\.js$/, "");
      const target = [`${stem}.ts`, `${stem}.tsx`].find((path) => path in sources) ?? stem;
      const wrong = isPage ? wrongForPage(target, isType) : wrongForProgram(file, target);
      if (wrong) found.push(`${file} imports ${target}, ${wrong}.`);
      link(files, file, target);
      if (!isPage && !wrong && partOf(file) !== partOf(target)) link(parts, partOf(file), partOf(target));
    }
  }
  return [...found, ...[files, parts].flatMap(cyclesIn).map((cycle) => `A cycle: ${cycle.join(" > ")}.`)];
}

function wrongForPage(target, isType) {
  return !isIn(target, ["web"]) && !isType && "but a page may take only types from the program";
}

function wrongForProgram(file, target) {
  if (layerOf(target) < layerOf(file)) return "which is not below it";
  const inside = Object.keys(INSIDES).find((folder) => isIn(target, [folder]));
  return inside && !isIn(file, [inside, ...INSIDES[inside]]) && "which is behind a port";
}

export function importsOf(file, text) {
  const imports = [];
  function note({ source, importKind, exportKind }) {
    if (source?.value) imports.push({ name: source.value, isType: (importKind ?? exportKind) === "type" });
  }
  const kinds = ["ImportDeclaration", "ImportExpression", "ExportNamedDeclaration", "ExportAllDeclaration"];
  new Visitor({
    ...Object.fromEntries(kinds.map((kind) => [kind, note])),
    TSImportType: ({ source }) => note({ source, importKind: "type" }),
  }).visit(parseSync(file, text).program);
  return imports;
}

function cyclesIn(graph) {
  const cycles = [];
  const seen = new Set();
  function walk(node, path) {
    if (path.includes(node)) cycles.push([...path.slice(path.indexOf(node)), node]);
    if (seen.has(node)) return;
    seen.add(node);
    for (const next of graph.get(node) ?? []) walk(next, [...path, node]);
  }
  for (const node of graph.keys()) walk(node, []);
  return cycles;
}
