// One `imsg rpc` child, which is started when it is needed and again after it has died.

import { type ChildProcessByStdio, spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import type { Readable, Writable } from "node:stream";
import { JSONRPCClient, JSONRPCErrorException } from "json-rpc-2.0";
import pTimeout from "p-timeout";
import { childEnvironment } from "../../child-environment.js";
import { SECOND } from "../../clock.js";
import { Fault } from "../../errors.js";
import { imsgFault, inDoubt, STUCK } from "./faults.js";

const READ_TIMEOUT = 30 * SECOND;
const EXIT_TIMEOUT = SECOND;

interface Running {
  process: ChildProcessByStdio<Writable, Readable, null>;
  client: JSONRPCClient;
  ended: Promise<unknown>;
}

/** Emits each notification, and "ended" when a child has gone. */
export class Imsg extends EventEmitter<{ notification: [method: string, params: unknown]; ended: [] }> {
  /** When the latest child was started. */
  startedAt = 0;
  private running?: Promise<Running>;

  constructor(private readonly command: string) {
    super();
  }

  /** Throws only a `Fault`. A child that does not answer in time, or is stuck, is ended. */
  async request(method: string, params: object, milliseconds = READ_TIMEOUT): Promise<unknown> {
    this.running ??= this.start();
    const current = this.running;
    const { client } = await current;
    try {
      return await pTimeout(client.request(method, params), { milliseconds });
    } catch (error) {
      const code = error instanceof JSONRPCErrorException ? error.code : 0;
      if ((code === 0 || code === STUCK) && this.running === current) await this.end();
      throw code ? imsgFault(error as JSONRPCErrorException) : inDoubt("imsg stopped, or did not answer");
    }
  }

  /** Closing its input lets it finish a send first. */
  async end(): Promise<void> {
    const current = this.running;
    this.running = undefined;
    const running = await current?.catch(() => undefined);
    if (!running) return;
    running.process.stdin.end();
    await pTimeout(running.ended, { milliseconds: EXIT_TIMEOUT, fallback: () => running.process.kill("SIGKILL") });
    await running.ended;
  }

  private start(): Promise<Running> {
    this.startedAt = Date.now();
    const process = spawn(this.command, ["rpc"], { stdio: ["pipe", "pipe", "ignore"], env: childEnvironment() });
    const client = new JSONRPCClient((request) => void process.stdin.write(`${JSON.stringify(request)}\n`));
    process.stdin.on("error", () => {});
    // Not readline, which also splits at U+2028, and a text can hold that.
    let rest = "";
    process.stdout.setEncoding("utf8").on("data", (chunk: string) => {
      const lines = (rest + chunk).split("\n");
      rest = lines.pop() ?? "";
      for (const line of lines) this.onLine(client, line);
    });

    const ended = new Promise((resolve) => process.once("exit", resolve).on("error", resolve)).then(() => {
      if (this.running === starting) this.running = undefined;
      // Its last answers may still be in the pipe.
      setTimeout(() => client.rejectAllPendingRequests("Ended"), 50);
      this.emit("ended");
    });
    const starting: Promise<Running> = once(process, "spawn").then(
      () => ({ process, client, ended }),
      ({ code }) => {
        const fix = "Install imsg with `brew install steipete/tap/imsg`, and give its full path";
        throw new Fault(`IMESSAGE_COMMAND cannot be run (${code}). ${fix}.`, { retryable: true, cause: "not-ready" });
      },
    );
    return starting;
  }

  private onLine(client: JSONRPCClient, line: string): void {
    try {
      const record = JSON.parse(line);
      if (record.method) this.emit("notification", record.method, record.params);
      else client.receive(record);
    } catch {
      // A wrapper script may print lines of its own.
    }
  }
}
