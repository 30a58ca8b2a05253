// Real PostgreSQL and Redis servers, each on a free loopback port with a folder of its own.
import { execFile, execFileSync, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { Redis } from "ioredis";
import pg from "pg";
import { findProgram, needProgram } from "./needs.js";
import { quietPort } from "./ports.js";

// The shell stops the server when its own input closes, which happens however the test process ends, even by kill -9.
const WATCHDOG = `
  signal=$1; folder=$2; shift 2
  trap '' INT HUP TERM
  "$@" </dev/null & server=$!
  read -r reason
  kill -"$signal" "$server"; wait "$server"
  [ "$reason" = restart ] || rm -rf "$folder"`;

/**
 * Gives `{ port, restart(), stop() }` and all of `databasesAt`. `restart(whileDown)` awaits its argument, if any,
 * between stop and start. One that `isShared` holds hundreds of short-lived databases, and does no upkeep on them.
 */
export async function startPostgres(context, { isShared = false } = {}) {
  const programs = dirname(realpathSync(needProgram(context, ["initdb"], postgresFolders())));
  const user = unprivilegedUser();
  const folder = mkdtempSync(join(tmpdir(), "understudy-postgres-"));
  if (user.uid) chownSync(folder, user.uid, user.gid);
  const data = join(folder, "data");
  const setup = ["-D", data, "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"];
  await promisify(execFile)(join(programs, "initdb"), setup, { ...user, cwd: folder });

  const port = await quietPort();
  const settings = ["listen_addresses=127.0.0.1", "unix_socket_directories=", "fsync=off", "max_connections=400"];
  if (isShared)
    settings.push("autovacuum=off", "jit=off", "wal_level=minimal", "max_wal_senders=0", "max_wal_size=256MB");
  const command = [join(programs, "postgres"), "-D", data, "-p", port, ...settings.flatMap((line) => ["-c", line])];
  const server = await supervise({ command, folder, user, signal: "INT", probe: () => query(port, "select 1") });
  return { port, ...databasesAt(port), ...server };
}

export const hasPostgres = () => Boolean(findProgram(["initdb"], postgresFolders()));

/** `newDatabase()` gives the URL of a copy of the template, and `emptyDatabase()` of one that never has tables. */
export function databasesAt(port) {
  async function copyOf(template) {
    const name = `test_${randomBytes(8).toString("hex")}`;
    await query(port, `create database ${name} template ${template}`);
    return urlOf(port, name);
  }
  return {
    templateUrl: urlOf(port, "template1"),
    newDatabase: () => copyOf("template1"),
    emptyDatabase: () => copyOf("template0"),
  };
}

const urlOf = (port, database) => `postgres://postgres@127.0.0.1:${port}/${database}`;

async function query(port, sql) {
  const client = new pg.Client(urlOf(port, "postgres")).on("error", () => {});
  await client.connect();
  await client.query(sql).finally(() => client.end());
}

/** Gives `{ url, wipe(), restart(), stop() }`. Nothing is saved, so a restart also loses everything. */
export async function startRedis(context) {
  const program = needProgram(context, ["redis-server", "valkey-server"]);
  const folder = mkdtempSync(join(tmpdir(), "understudy-redis-"));
  const port = await quietPort();
  const url = `redis://127.0.0.1:${port}`;
  async function send(name) {
    const client = new Redis(url, { lazyConnect: true, retryStrategy: () => null }).on("error", () => {});
    await client.connect();
    await client.call(name).finally(() => client.disconnect());
  }
  const command = [program, "--bind", "127.0.0.1", "--port", port, "--save", "", "--dir", folder];
  const server = await supervise({ command, folder, signal: "TERM", probe: () => send("ping") });
  return { url, wipe: () => send("flushall"), ...server };
}

async function supervise({ command, folder, user, signal, probe }) {
  let halt;
  async function launch() {
    const shell = spawn("sh", ["-c", WATCHDOG, "sh", signal, folder, ...command.map(String)], {
      ...user,
      cwd: tmpdir(),
      detached: true,
      env: { ...process.env, LC_ALL: "C" },
    });
    const exited = once(shell, "exit");
    let output = "";
    for (const stream of [shell.stdout, shell.stderr]) {
      stream.on("data", (text) => {
        output = (output + text).slice(-2000);
      });
    }
    shell.stdin.on("error", () => {});
    halt = (reason) => {
      shell.stdin.end(`${reason}\n`);
      return exited;
    };
    const giveUpAt = Date.now() + 45_000;
    while (
      await probe().then(
        () => false,
        () => true,
      )
    ) {
      if (Date.now() > giveUpAt) {
        await halt("stop");
        throw new Error(`${command[0]} did not start:\n${output}`);
      }
      await sleep(50);
    }
  }
  await launch();
  return {
    async restart(whileDown) {
      await halt("restart");
      await whileDown?.();
      await launch();
    },
    async stop() {
      await halt("stop");
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** Debian and Homebrew keep PostgreSQL's server programs off the PATH. */
function postgresFolders() {
  const inside = (parent, pattern) =>
    (existsSync(parent) ? readdirSync(parent) : [])
      .filter((name) => pattern.test(name))
      .map((name) => join(parent, name, "bin"));
  return [
    ...inside("/usr/lib/postgresql", /^\d/),
    ...inside("/opt/homebrew/opt", /^postgresql/),
    ...inside("/usr/local/opt", /^postgresql/),
  ].reverse();
}

/** PostgreSQL refuses to run as root. */
function unprivilegedUser() {
  if (process.getuid() !== 0) return {};
  const id = (flag) => Number(execFileSync("sh", ["-c", `id ${flag} postgres 2>/dev/null || id ${flag} nobody`]));
  return { uid: id("-u"), gid: id("-g") };
}
