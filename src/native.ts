// Says why a native library does not load. Their own loaders hide the cause, or advise what does not help.
import { execFile } from "node:child_process";
import { createRequire } from "node:module";
import { release } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { childEnvironment } from "./child-environment.js";
import { SECOND } from "./clock.js";
import { describeError, Fault, UserError } from "./errors.js";
import { packageFile } from "./package-files.js";

interface Needs {
  /** What is lost without it. */
  serves: string;
  /** The least versions, read from the binaries. With no `glibc` it has a build for musl too. */
  glibc?: string;
  macOS?: number;
  instead?: string;
  /** What to load to see the system's own error, where the package swallows it or loads lazily. */
  binary?(resolve: (name: string) => string): string;
}

const { platform, arch } = process;
const LIBRARIES = {
  "better-sqlite3": { serves: "the database", binary: (resolve) => resolve("../build/Release/better_sqlite3.node") },
  sharp: { serves: "photos" },
  "onnxruntime-node": { serves: "the encoder", glibc: "2.27" },
  "node-llama-cpp": {
    ...{ serves: "GGUF models", glibc: "2.34", macOS: 14, instead: " Or serve the model with Ollama." },
    binary(resolve) {
      const cpu = arch === "arm" ? "armv7l" : platform === "darwin" && arch === "arm64" ? "arm64-metal" : arch;
      const build = `${platform.replace("darwin", "mac").replace("win32", "win")}-${cpu}`;
      return join(dirname(resolve(`@node-llama-cpp/${build}`)), "..", "bins", build, "llama-addon.node");
    },
  },
  "sherpa-onnx-node": {
    ...{ serves: "the local speech model", glibc: "2.17" },
    binary: (resolve) => resolve(`sherpa-onnx-${platform.replace("win32", "win")}-${arch}/sherpa-onnx.node`),
  },
  "@huggingface/transformers": { serves: "the local vision model", glibc: "2.28" },
} satisfies Record<string, Needs>;

export type Library = keyof typeof LIBRARIES;

const PROBE = "try { require(process.argv[1]) } catch (error) { console.log(error.message); process.exitCode = 1 }";

/** Loads it in a process of its own, which it may crash. `runtime` is its folder, if it was installed with a model. */
export async function nativeProblem(library: Library, runtime?: string): Promise<string | undefined> {
  try {
    const main = createRequire(join(runtime ?? packageFile(), "package.json")).resolve(library);
    const file = (LIBRARIES[library] as Needs).binary?.(createRequire(main).resolve) ?? main;
    await promisify(execFile)(process.execPath, ["-e", PROBE, file], { env: childEnvironment(), timeout: 20 * SECOND });
    return undefined;
  } catch (error) {
    const { stdout, stderr, signal, code, killed } = error as Record<string, string | undefined>;
    // A busy machine is no fault of the library's.
    if (killed) return undefined;
    const crash = `It crashed with ${signal ?? code}. ${stderr}`;
    return explainNative(library, stdout === undefined ? describeError(error) : stdout || crash, { runtime });
  }
}

export async function requireNative(library: Library, runtime?: string): Promise<void> {
  const problem = await nativeProblem(library, runtime);
  if (problem) throw new UserError(problem);
}

/** A `Fault`, so that a friend is answered without the photo. */
export async function importSharp() {
  const { default: sharp } = await import("sharp").catch((error) => {
    throw new Fault(explainNative("sharp", describeError(error)), { retryable: false });
  });
  return sharp;
}

function thisSystem(): { os: string; glibc?: string; macOS?: number } {
  // Darwin 23 is macOS 14.
  if (platform !== "linux")
    return { os: platform, macOS: platform === "darwin" ? parseInt(release(), 10) - 9 : undefined };
  // The report would otherwise look up the name of every open socket's peer.
  const report = Object.assign(process.report, { excludeNetwork: true }).getReport();
  return { os: platform, glibc: (report as { header: { glibcVersionRuntime?: string } }).header.glibcVersionRuntime };
}

/** `message` is the loader's. */
export function explainNative(library: Library, message: string, { runtime = "", system = thisSystem() } = {}): string {
  const needs: Needs = LIBRARIES[library];
  // Lists of paths and general advice follow these.
  const said = message
    .replace(/(?:Possible solutions|Require stack|Tried):.*/s, "")
    .replace(/\s+/g, " ")
    .trim();
  const reinstall = runtime
    ? `Delete ${runtime}, and download the model again.`
    : library === "better-sqlite3"
      ? "Run `npm rebuild better-sqlite3 --ignore-scripts=false`, which on Node 20 needs Python and a C++ compiler."
      : "Run `npm ci --include=optional` on this machine.";
  const linux = `Use Debian 12, Ubuntu 22.04 or later, or the Docker image.${needs.instead ?? ""}`;
  const symbols = /version .((GLIBC|GLIBCXX|CXXABI)_([\d.]+)). not found/.exec(said);
  const macOS = /built for (?:macOS|Mac OS X) ([\d.]*\d)/.exec(said)?.[1];

  function cause(): string {
    if (/NODE_MODULE_VERSION|did not self-register/.test(said))
      return `It was built for another version of Node than ${process.version}. ${reinstall}`;
    if (system.os === "linux" && !system.glibc && needs.glibc)
      return `It needs glibc, and this system has musl, as Alpine does. ${linux}`;
    if (symbols) {
      // The loader names only the first version that it misses.
      const least = [needs.glibc, symbols[2] === "GLIBC" && symbols[3]].filter(Boolean).sort().at(-1);
      const wanted = symbols[2] === "GLIBC" ? `glibc ${least} or later` : `a newer libstdc++ (${symbols[1]})`;
      return `It needs ${wanted}, and this Linux, with glibc ${system.glibc}, is too old. ${linux}`;
    }
    if (
      macOS ||
      Number(system.macOS) < Number(needs.macOS) ||
      /Expected in: (?:<\S+> )?\/(?:usr\/lib|System)/.test(said)
    )
      return `It needs ${(macOS ?? needs.macOS) ? `macOS ${macOS ?? needs.macOS} or later` : "a newer macOS"}. Update macOS.${needs.instead ?? ""}`;
    if (
      /invalid ELF|ELF class|mach-o file|incompatible architecture|valid Win32|libc\.musl|Error relocating|ld-linux/.test(
        said,
      )
    )
      return `It was installed for another system or processor. ${reinstall}`;
    if (/Cannot find (?:module|package)|locate the bindings|runtime$/.test(said))
      return `Its binary for ${system.os} ${arch} is missing. ${reinstall}`;
    // Windows names the addon, not the DLL that it lacks, and may do so in any language.
    if (
      /specified (?:module|procedure) could not be found|\(DLL\) initialization/.test(said) ||
      (system.os === "win32" && /\.node$/.test(said) && !/polic|denied/i.test(said))
    )
      return `A DLL is missing or too old, usually Microsoft's Visual C++ runtime. Install that from https://aka.ms/vs/17/release/vc_redist.${arch}.exe.`;
    if (/SIGILL|Unsupported CPU/.test(said))
      return `This processor lacks instructions that it needs.${needs.instead ?? ""}`;
    const shared = /(lib(?:stdc\+\+|gomp|atomic|gcc_s)\.so[.\d]*): (?:cannot open|No such file)/.exec(said)?.[1];
    if (shared) return `This system lacks ${shared}. Install it with the system's package manager.`;
    return `${said.replace(/\.?$/, ".")} ${reinstall}`;
  }
  return `${library}, which is needed for ${needs.serves}, does not load. ${cause()}`;
}
