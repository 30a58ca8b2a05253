import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { explainNative, nativeProblem } from "../../src/native.js";
import { greySquare } from "../../src/setup/doctor/local-model.js";
import { refuseAbortingNode } from "../../src/store/sqlite-open.js";
import { startHub } from "../fakes/hub.js";
import { runCommand, scratchFolder } from "../support/command.js";
import { writeModel } from "../support/gguf.js";
import { writePlanted } from "../support/planted.js";
import { startService } from "../support/service.js";

const [DEBIAN, ALPINE, WINDOWS, MAC] = [
  { os: "linux", glibc: "2.31" },
  { os: "linux" },
  { os: "win32" },
  { os: "darwin", macOS: 13 },
];
const OLD_GLIBC = "/lib/x86_64-linux-gnu/libc.so.6: version `GLIBC_2.32' not found (required by /a/b.node)";
const OTHER_NODE =
  "The module '/a/b.node'\nwas compiled against a different Node.js version using\nNODE_MODULE_VERSION 115. This version of Node.js requires\nNODE_MODULE_VERSION 137.";
const fromSharp = (cause, runtime = "linux-x64") =>
  `Could not load the "sharp" module using the ${runtime} runtime\n${cause}Possible solutions:\n- Ensure optional dependencies can be installed:`;

test.for([
  ["node-llama-cpp", DEBIAN, OLD_GLIBC, /glibc 2\.34 or later, and this Linux, with glibc 2\.31.*Ollama/],
  ["better-sqlite3", DEBIAN, OLD_GLIBC, /glibc 2\.32 or later/],
  [
    "node-llama-cpp",
    { ...DEBIAN, glibc: "2.34" },
    "/lib64/libstdc++.so.6: version `GLIBCXX_3.4.30' not found (required by /a/b.so)",
    /newer libstdc\+\+ \(GLIBCXX_3\.4\.30\)/,
  ],
  ["node-llama-cpp", ALPINE, "Cannot find module '@node-llama-cpp/linux-x64'\nRequire stack:\n- /a", /has musl/],
  [
    "onnxruntime-node",
    ALPINE,
    "Error loading shared library ld-linux-x86-64.so.2: No such file or directory (needed by /a/b.so)",
    /has musl/,
  ],
  ["better-sqlite3", ALPINE, "Error relocating /a/b.node: fcntl64: symbol not found", /another system.*npm rebuild/],
  [
    "better-sqlite3",
    DEBIAN,
    "libc.musl-x86_64.so.1: cannot open shared object file: No such file or directory",
    /another system/,
  ],
  ["better-sqlite3", DEBIAN, OTHER_NODE, /another version of Node.*npm rebuild/],
  ["better-sqlite3", DEBIAN, "Module did not self-register: '/a/b.node'.", /another version of Node/],
  [
    "better-sqlite3",
    WINDOWS,
    "Could not locate the bindings file. Tried:\n → C:\\a\\b.node",
    /is missing.*npm rebuild/,
  ],
  [
    "better-sqlite3",
    WINDOWS,
    "\\\\?\\C:\\a\\b.node is not a valid Win32 application.\r\n\\\\?\\C:\\a\\b.node",
    /another system/,
  ],
  ["onnxruntime-node", WINDOWS, "The specified module could not be found.\r\n\\\\?\\C:\\a\\b.node", /Visual C\+\+/],
  [
    "onnxruntime-node",
    WINDOWS,
    "A dynamic link library (DLL) initialization routine failed.\r\n\\\\?\\C:\\a\\b.node",
    /Visual C\+\+/,
  ],
  ["node-llama-cpp", WINDOWS, "Das angegebene Modul wurde nicht gefunden.\r\n\\\\?\\C:\\a\\b.node", /Visual C\+\+/],
  [
    "node-llama-cpp",
    WINDOWS,
    "An Application Control policy has blocked this file.\r\n\\\\?\\C:\\a\\b.node",
    /load\. An Application Control/,
  ],
  ["node-llama-cpp", MAC, "NoBinaryFoundError", /macOS 14 or later/],
  [
    "sherpa-onnx-node",
    MAC,
    "dlopen(/a/b.node, 0x0001): Symbol not found: _a\n  Referenced from: /a/b.dylib (built for macOS 13.4 which is newer than running OS)",
    /macOS 13\.4 or later/,
  ],
  [
    "onnxruntime-node",
    MAC,
    "dlopen(/a/b.node, 1): Symbol not found: _a\n  Referenced from: /a/b.dylib (which was built for Mac OS X 11.0)",
    /macOS 11\.0 or later/,
  ],
  [
    "@huggingface/transformers",
    MAC,
    "dlopen(/a/b.node, 0x0001): Symbol not found: _a\n  Expected in:     <1A-2B> /usr/lib/libc++.1.dylib",
    /a newer macOS/,
  ],
  [
    "better-sqlite3",
    MAC,
    "dlopen(/a/b.node, 0x0001): tried: '/a/b.node' (mach-o file, but is an incompatible architecture (have 'x86_64', need 'arm64'))",
    /another system or processor/,
  ],
  ["sharp", ALPINE, fromSharp("", "linuxmusl-x64"), /is missing.*npm ci/],
  [
    "sharp",
    DEBIAN,
    fromSharp("ERR_DLOPEN_FAILED: libvips-cpp.so.8.18.8: cannot open shared object file: No such file or directory\n"),
    /libvips-cpp.*npm ci/,
  ],
  [
    "sharp",
    DEBIAN,
    fromSharp("Unsupported CPU: Prebuilt binaries for Linux x64 require v2 microarchitecture\n"),
    /processor lacks/,
  ],
  [
    "sherpa-onnx-node",
    DEBIAN,
    "libstdc++.so.6: cannot open shared object file: No such file or directory",
    /lacks libstdc\+\+\.so\.6/,
  ],
])("%s on %j: %j", ([library, system, message, cause]) => {
  expect(explainNative(library, message, { system })).toMatch(cause);
});

test("a runtime that is missing, damaged or crashes is to be deleted, and not the model", async (context) => {
  const runtime = scratchFolder(context);
  const folder = join(runtime, "node_modules", "@huggingface", "transformers");
  const problem = () => nativeProblem("@huggingface/transformers", runtime);
  expect(await problem()).toContain(`is missing. Delete ${runtime}`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "index.js"), 'process.kill(process.pid, "SIGILL")');
  expect(await problem()).toContain("This processor lacks");
  writeFileSync(join(folder, "index.js"), 'require("./other.node")');
  writeFileSync(join(folder, "other.node"), "MZ".padEnd(4096));
  expect(await problem()).toContain("another system");
  writeFileSync(join(folder, "index.js"), "");
  expect(await problem()).toBeUndefined();
});

/** Settings with which the system's loader refuses each addon whose path matches. The packages' own loaders are real. */
function refusing(context, pattern, message = OLD_GLIBC) {
  const hook = join(scratchFolder(context), "refuse.cjs");
  writeFileSync(
    hook,
    `const { dlopen } = process;
    process.dlopen = (module, path, ...rest) => {
      if (${pattern}.test(path)) throw Object.assign(new Error(${JSON.stringify(message)}), { code: "ERR_DLOPEN_FAILED" });
      return dlopen(module, path, ...rest);
    };
    // A model's process is given no environment.
    const children = require("node:child_process");
    const { fork } = children;
    children.fork = (file, ...rest) => fork(file, ...rest.map((given) => given.execArgv ? { ...given, execArgv: ["-r", __filename] } : given));
    require("node:module").syncBuiltinESMExports();`,
  );
  return { NODE_OPTIONS: `--require=${JSON.stringify(hook)}` };
}

test("doctor runs to its end with no native library, and blames no model or setting", async (context) => {
  const cwd = scratchFolder(context);
  for (const name of ["tokenizer.json", "model.onnx", "a-encoder.onnx", "a-decoder.onnx", "a-tokens.txt"])
    writeFileSync(join(cwd, name), "");
  const models = { PERSONA_MODEL: writeModel(join(cwd, "a.gguf")), ENCODER_MODEL: cwd, SPEECH_MODEL: cwd };
  const { code, stdout } = await runCommand(["doctor"], { cwd, env: { ...models, ...refusing(context, /./) } });
  const named = [...stdout.matchAll(/^(\w+) +(.+?) +(\S+), which .* does not load\. It needs glibc 2\.3\d or later/gm)];
  expect(
    named.map(([, ...words]) => words.join(" ")),
    stdout,
  ).toEqual([
    "FAIL Libraries better-sqlite3",
    "FAIL Libraries sharp",
    "warn Libraries onnxruntime-node",
    "warn Libraries node-llama-cpp",
    "warn Libraries sherpa-onnx-node",
    "FAIL Store better-sqlite3",
    "FAIL Encoder onnxruntime-node",
    "FAIL Model: persona node-llama-cpp",
    "FAIL Model: speech sherpa-onnx-node",
  ]);
  expect(stdout).toContain("Public URL");
  expect(stdout).not.toMatch(/Delete|Check DATA_DIR|LD_LIBRARY_PATH/);
  expect(code).toBe(1);
});

test("after a change of Node, no command calls the owner's files damaged", async (context) => {
  const cwd = scratchFolder(context);
  const importing = ["import", ...writePlanted(cwd).args];
  expect((await runCommand(importing, { cwd })).code).toBe(0);
  const env = { PORT: "0", CONSOLE_PORT: "0", ...refusing(context, /better_sqlite3/, OTHER_NODE) };
  for (const command of [["start"], importing, ["backup"]]) {
    const { code, stderr } = await runCommand(command, { cwd, env });
    expect([code, stderr]).toEqual([
      1,
      expect.stringMatching(/^understudy: better-sqlite3.*another version of Node.*compiler\.\n$/),
    ]);
  }
});

test.for([
  ["persona", /llama-addon/, "node-llama-cpp"],
  ["encoder", /onnxruntime_binding/, "onnxruntime-node"],
  ["speech", /sherpa-onnx/, "sherpa-onnx-node"],
])("download %s says that it could not run, before it fetches anything", async ([role, addon, library], context) => {
  const [hub, cwd] = [await startHub(context), scratchFolder(context)];
  const refusal = refusing(context, addon, "The specified module could not be found.\r\n\\\\?\\C:\\a\\b.node");
  const env = { HF_ENDPOINT: hub.url, HF_TOKEN: "any", MODEL_DIR: cwd, ...refusal };
  const { code, stderr } = await runCommand(["download", role], { cwd, env });
  expect(stderr).toMatch(new RegExp(`understudy: ${library}, .*Visual C\\+\\+ runtime`));
  expect([code, hub.tokens]).toEqual([1, []]);
});

test("the browser's download shows the cause", async (context) => {
  const hub = await startHub(context);
  const env = { HF_ENDPOINT: hub.url, MODEL_DIR: scratchFolder(context), ...refusing(context, /llama-addon/) };
  const service = await startService(context, { twilio: false, openai: false, env });
  await fetch(`${service.consoleUrl}/api/console/model`, { method: "POST", headers: service.signedIn });
  expect(await service.until(async () => (await service.phone()).offer.problem)).toContain("glibc 2.34 or later");
});

test("without sharp a photo's caption is still answered, and the log has the cause", async (context) => {
  const bytes = await greySquare();
  const service = await startService(context, { env: refusing(context, /sharp/) });
  service.openai.on.chat = () => "cannot see it";
  await service.text("look", { media: [{ bytes, type: "image/jpeg" }] });
  expect(await service.awaitReplies(1)).toEqual(["cannot see it"]);
  expect(service.log()).toMatch(/sharp, which .* needs glibc 2\.32/);
});

test.for([
  ["v24.18.1", true, false],
  ["v24.19.0", true, true],
  ["v24.21.3", true, true],
  ["v24.21.3", false, false],
  ["v24.22.0", true, false],
  ["v22.19.0", true, false],
])("Node %s, with SQLite compiled on its new headers (%s), is refused: %s", ([version, isNew, isRefused]) => {
  const binary = () => Buffer.from(`_ZN4node${isNew ? "28Remove" : "25Add"}EnvironmentCleanupHookE`);
  const opening = expect(() => refuseAbortingNode(version, binary));
  if (isRefused) opening.toThrow("Update to 24.22");
  else opening.not.toThrow();
});
