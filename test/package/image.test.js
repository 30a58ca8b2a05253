import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

const read = (name) => readFileSync(new URL(`../../${name}`, import.meta.url), "utf8");

test("the Docker image gets all that the package ships, but for the trainer, which needs uv", () => {
  const needed = JSON.parse(read("package.json")).files.filter((path) => !path.startsWith("trainer/"));
  const copied = [...read("Dockerfile").matchAll(/^COPY --from=build \/app\/(\S+) \1$/gm)].map(([, path]) => path);
  const ignored = read(".dockerignore").split("\n");

  expect(needed.filter((path) => !copied.includes(path))).toEqual([]);
  // dist/ is built inside the image.
  expect(needed.filter((path) => ignored.includes(path.split("/")[0]))).toEqual(["dist"]);
});
