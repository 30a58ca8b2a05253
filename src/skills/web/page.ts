import PQueue from "p-queue";
import { runInThread } from "../../media/thread.js";
import { SearchError } from "../api/search-error.js";
import type { Link, Page } from "../api/search-session.js";
import { download, type Limits } from "./download.js";
import type { PageResult, PageTask } from "./page-worker.js";

const PARSE_DEADLINE_MS = 15_000;
const PARSE_LIMITS = { resourceLimits: { maxOldGenerationSizeMb: 384 } };

/** Each page has a thread of its own, so the whole process parses only a few at a time. */
const parsing = new PQueue({ concurrency: 2 });

export async function readPage(limits: Limits, link: Link): Promise<Page> {
  const accept = "text/html,application/xhtml+xml,text/plain;q=0.8";
  const { url, ...task } = await download(limits, link, accept, limits.web.pageTimeoutMs);
  const result = await parsing.add(() => parse(task, limits.deadline));
  if (typeof result === "string") throw new SearchError("unreadable", `The page at ${new URL(url).host} ${result}.`);
  return { url, ...result };
}

/** A page can be built to take minutes or gigabytes to parse. In a thread it can be stopped. */
async function parse(task: PageTask, deadline: number): Promise<PageResult | "is too tangled to read"> {
  const timeLeft = Math.min(PARSE_DEADLINE_MS, deadline - Date.now());
  if (timeLeft <= 0) throw new SearchError("unreachable", "Ran out of time.");
  try {
    return await runInThread("src/skills/web/page-worker.js", task, AbortSignal.timeout(timeLeft), PARSE_LIMITS);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_MODULE_NOT_FOUND") throw error;
    return "is too tangled to read";
  }
}
