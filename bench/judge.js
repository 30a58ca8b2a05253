// A GGUF model as the judge of bench/meaning.js. It takes seconds a text, so JUDGE_CACHE may name a file that keeps its answers.
import { createHash } from "node:crypto";
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { openModels } from "../dist/src/models/models.js";
import { readSettings } from "../dist/src/settings/settings.js";

export async function openJudge(path, cacheFile = process.env.JUDGE_CACHE) {
  const { models, local } = await openModels(readSettings({ UTILITY_MODEL: path }));
  const lines = cacheFile && existsSync(cacheFile) ? readFileSync(cacheFile, "utf8").trim().split("\n") : [];
  const answers = new Map(lines.map((line) => JSON.parse(line)));
  async function ask(request) {
    const key = createHash("sha256")
      .update(JSON.stringify([basename(path), request]))
      .digest("hex");
    if (!answers.has(key)) {
      answers.set(key, await models.utility.run(request));
      if (cacheFile) appendFileSync(cacheFile, `${JSON.stringify([key, answers.get(key)])}\n`);
    }
    return answers.get(key);
  }
  return { ask, close: () => local.close() };
}
