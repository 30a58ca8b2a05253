// The real sentence encoder, for tests that need it. They never download it: `understudy download encoder` does.
import { dirname } from "node:path";
import { readyFiles } from "../../dist/src/models/encoder/files.js";
import { readSettings } from "../../dist/src/settings/settings.js";
import { needFolder } from "./needs.js";

/** The value for ENCODER_MODEL: the one that is set, or else the downloaded one. */
export function needEncoder(context) {
  const { hub, encoder } = readSettings({
    ENCODER_MODEL: process.env.OWN_ENCODER,
    XDG_CACHE_HOME: process.env.OWN_CACHE,
  });
  const files = encoder && readyFiles(hub, encoder);
  return needFolder(context, files && dirname(files.tokenizer), "the encoder: run `npx understudy download encoder`");
}
