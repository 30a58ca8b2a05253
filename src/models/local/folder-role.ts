// A role whose model is a folder of files, run in a child process. vision.ts and speech.ts each describe one.
import { existsSync, readdirSync, renameSync, statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { basename, join } from "node:path";
import pTimeout from "p-timeout";
import { MINUTE } from "../../clock.js";
import { describeError, Fault, UserError } from "../../errors.js";
import { type Library, nativeProblem, requireNative } from "../../native.js";
import type { Watching } from "../hub.js";
import type { ChatRequest, HubSettings, LocalRoleSettings, Model } from "../ports.js";
import { cachedFolder, type Repository } from "./address.js";
import { Child } from "./child.js";
import type { ModelHost } from "./host.js";
import { type Engine, notReady } from "./hosted.js";
import { ticketFor } from "./queue.js";
import { installRuntime, isInstalled, runtimeFolder } from "./runtime.js";

export interface FolderRole<Request, Result> {
  /** What `download` fetches when nothing is set. `bytes` includes the runtime. */
  default: { name: string; address: Repository; bytes: number };
  /** Of the files of a folder or a repository, those that are used. Undefined if it holds no such model. */
  pick(paths: string[]): string[] | undefined;
  /** Those files in words, for an error. */
  needs: string;
  /** A folder of runtimes/, if it needs packages that are too large to come with Understudy. */
  runtime?: string;
  script: string;
  /** The package with native code that the script loads. */
  library: Library;
  /** The memory that it takes, for each byte of its files. */
  memoryFactor: number;
  run(request: Request, ask: (input: object) => Promise<string>): Promise<Result>;
}

/** What a child is told first. */
export interface Loading {
  folder: string;
  files: string[];
  runtime?: string;
  threads: number;
}

type Running = Child<{ load: Loading } | { input: object }, string>;
type Source = Pick<LocalRoleSettings, "role" | "address"> & { path: string };

/** Long enough for the next photo of a conversation to find it loaded. */
const IDLE = 2 * MINUTE;
/** Every other model's calls wait behind it. */
const LONGEST_LOAD = 3 * MINUTE;
const MOST_THREADS = 8;

export function folderEngine(kind: FolderRole<never, unknown>, source: Source, hub: HubSettings): Engine<Running> {
  const { path: folder, address } = source;
  const [name, setting] = [address?.repository ?? basename(folder), `${source.role.toUpperCase()}_MODEL`];
  const runtime = (): string | undefined => kind.runtime && runtimeFolder(hub, kind.runtime);
  const hasRuntime = (): boolean => !kind.runtime || isInstalled(String(runtime()));
  const files = (): string[] | undefined => kind.pick(pathsIn(folder));
  return {
    ...{ key: `${source.role} ${folder}`, name, idleMs: IDLE },
    // No runtime is installed for a folder that turns out to hold no model.
    isFetched: () => (files() ? hasRuntime() : !address || existsSync(folder)),
    async fetch(watching) {
      if (hasRuntime()) await requireNative(kind.library, runtime());
      if (address && !existsSync(folder)) await fetchFolder(kind, hub, address, watching);
      if (!kind.runtime || hasRuntime()) return;
      await installRuntime(hub, kind.runtime, watching.signal);
      await requireNative(kind.library, runtime());
    },
    bytes: () => kind.memoryFactor * (files() ?? []).reduce((sum, file) => sum + statSync(join(folder, file)).size, 0),
    async load(unloaded) {
      const found = files();
      if (!found)
        throw notReady(
          `${folder} is not a folder with ${kind.needs}. Correct ${setting}, or remove it and run \`npx understudy download ${source.role}\`.`,
        );
      const child: Running = new Child(kind.script, unloaded);
      const threads = Math.min(MOST_THREADS, availableParallelism());
      const loading = child.ask({ load: { folder, files: found, runtime: runtime(), threads } });
      await pTimeout(loading, { milliseconds: LONGEST_LOAD, message: "it took too long" }).catch(async (error) => {
        throw notReady(
          (!unloaded.aborted && (await nativeProblem(kind.library, runtime()))) ||
            `${name} cannot be loaded: ${describeError(error)}. Delete ${folder} and download it again, or correct ${setting}.`,
        );
      });
      return child;
    },
  };
}

export function folderModel<Request, Result>(
  kind: FolderRole<Request, Result>,
  settings: LocalRoleSettings & Source,
  { host, hub }: { host: ModelHost; hub: HubSettings },
): Model<Request, Result> {
  const hosted = host.of(folderEngine(kind, settings, hub));
  const { role } = settings;
  return {
    name: hosted.engine.name,
    isLocal: true,
    maxCost: () => 0,
    async run(request, signal) {
      const ask = (input: object): Promise<string> =>
        host.call(
          hosted,
          { ...settings, ticket: ticketFor(request as Pick<ChatRequest, "canWait">), signal },
          (child, stop) =>
            // Its process has ended or is in doubt, so the next call starts another.
            child.ask({ input }, stop).catch((error) => hosted.unload().then(() => Promise.reject(error))),
        );
      try {
        return { ...(await kind.run(request, ask)), cost: 0 };
      } catch (error) {
        if (error instanceof Fault) throw error;
        throw new Fault(`The ${role} model failed: ${describeError(error)}.`, { retryable: true });
      }
    },
  };
}

/** The folder takes its name only once it is whole. */
async function fetchFolder(
  kind: FolderRole<never, unknown>,
  hub: HubSettings,
  address: Repository,
  watching: Watching,
) {
  const { fetchFile, listFiles } = await import("../hub.js");
  const listed = await listFiles(hub, address.repository, address.revision, watching.signal);
  const wanted = kind.pick(listed.map(({ path }) => path));
  if (!wanted) throw new UserError(`${address.repository} does not have ${kind.needs}. Name another repository.`);
  const files = listed.filter(({ path }) => wanted.includes(path));
  const folder = cachedFolder(hub.modelDir, address);
  const total = files.reduce((sum, { size }) => sum + size, 0);
  let before = 0;
  for (const { path, size } of files) {
    const target = join(`${folder}.partial`, path);
    const onProgress = (bytes: number): void => watching.onProgress?.(before + bytes, Math.max(total, before + bytes));
    if (!existsSync(target)) await fetchFile(hub, { ...address, path }, target, { ...watching, onProgress });
    before += size;
  }
  // Another process may have finished the same download.
  if (!existsSync(folder)) renameSync(`${folder}.partial`, folder);
}

/** As a hub lists them: with forward slashes, and no deeper than onnx/. */
function pathsIn(folder: string): string[] {
  const namesIn = (path: string): string[] =>
    statSync(path, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(path) : [];
  return [...namesIn(folder), ...namesIn(join(folder, "onnx")).map((name) => `onnx/${name}`)];
}
