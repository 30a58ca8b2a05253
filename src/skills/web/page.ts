import { pathToFileURL } from "node:url";
import PQueue from "p-queue";
import { Piscina } from "piscina";
import { packageFile } from "../../package-files.js";
import { SearchError } from "../api/search-error.js";
import type { Link, Page } from "../api/search-session.js";
import { download, type Limits } from "./download.js";
import type { PageResult, PageTask } from "./page-worker.js";

const PARSE_DEADLINE_MS = 15_000;
const PARSE_MEMORY_MB = 384;

/** Each page has a thread of its own, so the whole process parses only a few at a time. */
const turns = new PQueue({ concurrency: 2 });

export async function readPage(limits: Limits, link: Link): Promise<Page> {
  const accept = "text/html,application/xhtml+xml,text/plain;q=0.8";
  const { url, ...task } = await download(limits, link, accept, limits.web.pageTimeoutMs);
  const result = await turns.add(() => parse(task, limits.deadline));
  if (typeof result === "string") throw new SearchError("unreadable", `The page at ${new URL(url).host} ${result}.`);
  return { url, ...result };
}

/** A page can be built to take minutes or gigabytes to parse. In a thread it can be stopped, and holds nobody up. */
async function parse(task: PageTask, deadline: number): Promise<PageResult | "is too tangled to read"> {
  const timeLeft = Math.min(PARSE_DEADLINE_MS, deadline - Date.now());
  if (timeLeft <= 0) throw new SearchError("unreachable", "Ran out of time.");
  const thread = new Piscina<PageTask, PageResult>({
    filename: pathToFileURL(packageFile("dist", "src", "skills", "web", "page-worker.js")).href,
    minThreads: 0,
    maxThreads: 1,
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: PARSE_MEMORY_MB },
  });
  try {
    return await thread.run(task, { signal: AbortSignal.timeout(timeLeft) });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_MODULE_NOT_FOUND") throw error;
    return "is too tangled to read";
  } finally {
    await thread.destroy();
  }
}
