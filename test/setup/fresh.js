// `npm start` in an empty folder, with nothing set but what keeps it on loopback and off the usual ports.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "dotenv";
import { consoleAt } from "../console/client.js";
import { scratchFolder, spawnCommand } from "../support/command.js";
import { ready, until } from "../support/service.js";

export async function startFresh(context, env = {}, cwd = scratchFolder(context), flags = []) {
  const started = spawnCommand(["start", ...flags], { cwd, env: { HOME: cwd, PORT: 0, CONSOLE_PORT: 0, ...env } });
  context.onTestFinished(() => {
    started.child.kill("SIGKILL");
    return started.finished;
  });
  const log = () => started.output.stdout + started.output.stderr;
  await ready(started);
  const [, signInUrl] = await until(() => / at (http\S+)\n/.exec(started.output.stderr));
  const owner = consoleAt(signInUrl);
  const uploads = join(cwd, "data", "uploads");
  /** Waits for something truthy, through a reload. */
  const when = (path, check) => until(() => owner.get(path).then(check, () => false), undefined, log);
  const runWhen = (kind, check) => when("voice", ({ runs }) => runs[kind] && check(runs[kind]) && runs[kind]);
  return {
    ...{ ...started, cwd, log, signInUrl, owner, when, runWhen },
    saved: () => (existsSync(join(cwd, ".env")) ? parse(readFileSync(join(cwd, ".env"))) : {}),
    uploads: () => (existsSync(uploads) ? readdirSync(uploads) : []),
    ended: (kind) => runWhen(kind, ({ state }) => !/running|cancelling/.test(state)),
    asking: (kind) => runWhen(kind, ({ question }) => question),
    /** Gives the answer to the change, and the `problem` if it was taken back. */
    async change(path, body) {
      const answer = await owner.call("PUT", path, body);
      return { ...answer, ...(await when("settings/reload", (reload) => !reload.isApplying && reload)) };
    },
    /** `files` are pairs of a name and its content. */
    async upload(files, query = "") {
      const body = new FormData();
      for (const [name, content] of files) body.append("file", new Blob([content]), name);
      const response = await owner.fetch(`/api/console/runs/import${query}`, { method: "POST", body });
      return { status: response.status, ...(await response.json()) };
    },
  };
}

/** A WhatsApp export, which marks nobody as its owner. A line that starts with ">" is the owner's. */
export function whatsApp(owner, friend, lines, day = "14/03/2024") {
  const stamp = (index) => `${day}, ${10 + Math.floor(index / 50)}:${10 + (index % 50)}`;
  return lines
    .map((line, index) => `${stamp(index)} - ${line[0] === ">" ? owner : friend}: ${line.replace(">", "")}\n`)
    .join("");
}
