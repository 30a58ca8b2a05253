// What both kinds of service test share: a folder, the engines' servers, and fakes of Twilio and OpenAI.
import { copyFileSync, cpSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { listen } from "../fakes/http.js";
import { startOpenAi } from "../fakes/openai.js";
import { startTwilio } from "../fakes/twilio.js";
import { scratchFolder } from "./command.js";
import { databasesAt, startPostgres } from "./engines.js";

export const ANA = "+14155550123";
export const BEN = "+14155550124";
export const ROBIN = { name: "Robin", city: "Lisbon", timezone: "Europe/Lisbon", bio: "Robin repairs bicycles." };

let sharedPostgres;

/** The server that global-setup.js started for the whole run. A script gets one of its own, which ends with it. */
export async function postgresFor(context) {
  if (process.env.SHARED_POSTGRES_PORT) return databasesAt(process.env.SHARED_POSTGRES_PORT);
  sharedPostgres ??= startPostgres(context).catch((error) => {
    sharedPostgres = undefined;
    throw error;
  });
  return sharedPostgres;
}

/** Spares a test the migrations, unless it has brought a database of its own. A script has no such file to copy. */
export function copyMigratedSqlite(dataDir) {
  const file = join(dataDir, "understudy.db");
  if (!process.env.MIGRATED_SQLITE || existsSync(file)) return;
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  copyFileSync(process.env.MIGRATED_SQLITE, file);
}

export const DEFAULT_PRICES = { SMS_PRICE: "", MMS_PRICE: "", INCOMING_PRICE: "" };

/** `twilio: false`, `openai: false` and `persona: null` leave those out. `persona: "sample"` makes a copy of the sample the owner's own. */
export async function setUp(context, { env = {}, persona = ROBIN, twilio: withTwilio = true, openai: options = {} }) {
  const folder = scratchFolder(context);
  const personaDir = join(folder, "data", "persona");
  const writePersona = (profile) => {
    mkdirSync(personaDir, { recursive: true });
    writeFileSync(join(personaDir, "persona.yaml"), stringify(profile));
  };
  if (persona === "sample") cpSync(new URL("../../personas/sample", import.meta.url), personaDir, { recursive: true });
  else if (persona) writePersona(persona);

  const twilio = withTwilio ? await startTwilio() : undefined;
  const openai = options ? await startOpenAi(options) : undefined;
  context.onTestFinished(() => Promise.all([twilio?.close(), openai?.close()]));
  return {
    folder,
    personaDir,
    writePersona,
    twilio,
    openai,
    env: {
      DATA_DIR: join(folder, "data"),
      ENCODER_MODEL: "off",
      BURST_WAIT_MS: "0",
      BUBBLE_GAP_MS: "0",
      ALLOWED_NUMBERS: `${ANA},${BEN}`,
      // The budgets in these tests are counted in texts sent. safeguards/money.test.js has the default prices.
      ...(twilio && { SMS_PRICE: "0.0083", MMS_PRICE: "0.022", INCOMING_PRICE: "0" }),
      ...twilio?.env,
      ...openai?.env,
      ...(typeof env === "function" ? env({ twilio, openai }) : env),
    },
    /** What Twilio accepted for one friend, or for all, without the disclosure. */
    replies: (to) => twilio.sent.filter((sent) => (!to || sent.to === to) && !isDisclosure(sent)),
    bodies: (to) =>
      twilio.sent.filter((sent) => (!to || sent.to === to) && !isDisclosure(sent)).map(({ body }) => body),
    /** The bodies of the model calls of one kind. */
    calls: (kind) => openai.calls.filter((call) => call.kind === kind).map(({ body }) => body),
  };
}

/** A restore asks PORT whether the service is running, so PORT is a server of the test's own. */
export async function idlePort(context) {
  const server = await listen((_, response) => response.writeHead(404).end());
  context.onTestFinished(server.close);
  return new URL(server.url).port;
}

export function isDisclosure({ body }) {
  return body.includes("AI stand-in") && body.includes("Reply STOP");
}

/** What the friend last said in a chat request. */
export function lastSaid(body) {
  return body.messages.at(-1).content;
}

/** A promise that the test settles, to hold a fake's answer back. */
export function gate() {
  let open;
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return { open, opened };
}
