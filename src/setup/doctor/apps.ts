// The checks of Telegram and iMessage. None of them sends or polls.

import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { Imsg } from "../../channels/imessage/child.js";
import { NEEDS_AUTOMATION, NEEDS_DISK_ACCESS } from "../../channels/imessage/faults.js";
import { statusOf } from "../../channels/imessage/rows.js";
import { describeBot } from "../../channels/telegram/account.js";
import { HAS_WEBHOOK } from "../../channels/telegram/channel.js";
import { SECOND } from "../../clock.js";
import { type Check, fail, ok, skip, warn } from "./check.js";

export const telegram: Check = {
  name: "Telegram",
  reads: /^TELEGRAM_/,
  suspect: "the network, and TELEGRAM_API_URL if it is set",
  async run(settings) {
    if (!settings.telegram) return skip("No TELEGRAM_BOT_TOKEN: see docs/going-live.md.");
    const { username, readsGroups, webhookHost } = await describeBot(settings.telegram);
    if (webhookHost) return fail(`${HAS_WEBHOOK} It leads to ${webhookHost}.`);
    const inGroups = readsGroups
      ? ""
      : " In groups it hears only commands and replies, until /setprivacy is disabled at @BotFather.";
    return ok(`The token is that of @${username}.${inGroups}`);
  },
};

export const imessage: Check = {
  name: "iMessage",
  reads: /^IMESSAGE_/,
  suspect: "IMESSAGE_COMMAND",
  async run(settings) {
    if (!settings.imessage) return skip("No IMESSAGE_COMMAND: see docs/going-live.md.");
    const imsg = new Imsg(settings.imessage.command);
    const { version, database } = await statusOf(imsg).finally(() => imsg.end());
    return database.ready ? ok(`imsg ${version} can read Messages.`) : fail(NEEDS_DISK_ACCESS);
  },
};

/** imsg cannot say, so Messages is asked something harmless in the same way. macOS may then show its own question. */
export const automation: Check = {
  name: "iMessage sends",
  reads: /^IMESSAGE_/,
  suspect: "whether macOS is asking you about Automation",
  async run(settings) {
    if (!settings.imessage) return skip("No IMESSAGE_COMMAND.");
    const script = 'tell application "Messages" to count services';
    return promisify(execFile)("osascript", ["-e", script], { timeout: 15 * SECOND }).then(
      () => ok("This terminal may control Messages."),
      ({ stderr }) =>
        /-1743/.test(stderr)
          ? fail(NEEDS_AUTOMATION)
          : warn(
              "Sending needs the Automation permission for Messages, which could not be checked. macOS asks at the first send.",
            ),
    );
  },
};
