// The part of `init` that finds an image server. No picture is made, since one can take minutes.
import { select } from "@inquirer/prompts";
import { UserError } from "../src/errors.js";
import type { SetupDraft } from "../src/setup/init/draft.js";
import { findImageServers, imageServerAt, settingsForImages, usualOrigins } from "../src/setup/init/image-servers.js";
import { originOf } from "../src/setup/init/local-servers.js";

export async function takeImageFlag(draft: SetupDraft, given: string, force?: boolean): Promise<void> {
  const address =
    usualOrigins(draft.merged()).get(given.toLowerCase()) ?? (given.includes("://") ? given : originOf(given, 80));
  const server = await imageServerAt(address);
  if (!server)
    throw new UserError(
      `No image server answers at ${address}. Start sd-server, or turn on Draw Things' HTTP API server, or start A1111 with --api.`,
    );
  const values = settingsForImages(server);
  const replaced = draft.replacedBy(values);
  if (replaced.length > 0 && !force)
    throw new UserError(`This would replace ${replaced.join(", ")}, so nothing was written. Add --force to go ahead.`);
  draft.setAll(values);
  console.log(`Photos will be made by ${server.name}. \`npx understudy doctor --spend\` tries one.`);
}

export async function askForImageServer(draft: SetupDraft): Promise<void> {
  const servers = await findImageServers(draft.merged());
  const present = draft.settingsWith().roles.image;
  if (servers.length === 0 || servers.some(({ url }) => url === present?.baseUrl)) return;
  const chosen = await select({
    message: "Which should make the photos that it sends?",
    choices: [
      ...servers.map((server) => ({ value: server, name: `Use ${server.name}, at ${server.url}: free` })),
      { value: undefined, name: present ? `Keep ${present.model}` : "None" },
    ],
  });
  if (chosen) draft.setAll(settingsForImages(chosen));
}
