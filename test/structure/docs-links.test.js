import { existsSync, readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

const ROOT = new URL("../../", import.meta.url);
const PAGES = ["README.md", "CHANGELOG.md", ...readdirSync(new URL("docs", ROOT)).map((name) => `docs/${name}`)];

const proseOf = (file) => readFileSync(file, "utf8").replace(/```.*?```/gs, "");

/** As GitHub makes them. */
function anchorsIn(file) {
  const headings = proseOf(file).match(/(?<=^#+ ).+/gm);
  return headings.map(
    (heading) =>
      `#${heading
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-")}`,
  );
}

test.for(PAGES.filter((page) => page.endsWith(".md")))("every link in %s leads to a file and a heading", (page) => {
  const file = new URL(page, ROOT);
  const links = proseOf(file).match(/(?<=\]\()(?!https?:)[^)]+/g) ?? [];
  const leadsNowhere = (target) => !existsSync(target) || (target.hash && !anchorsIn(target).includes(target.hash));
  expect(links.filter((link) => leadsNowhere(new URL(link, file)))).toEqual([]);
});
