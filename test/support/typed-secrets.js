import { readFileSync } from "node:fs";

/** A set from typed-secrets/, by kind. A session's `lines` are as `csvOf` takes them, and its `secrets` must not be stored. */
export function typedSecrets(name) {
  const [, ...parts] = readFileSync(new URL(`typed-secrets/${name}.txt`, import.meta.url), "utf8").split(/^\[/m);
  return parts.map((part) => {
    const [heading, ...sessions] = part.trim().split("\n");
    return { kind: heading.slice(0, -1), sessions: sessions.map(sessionOf) };
  });
}

function sessionOf(text) {
  const turns = text.replace(/[«»]/g, "").split(" > ");
  return {
    text,
    lines: turns.flatMap((turn, index) => turn.split(" / ").map((bubble) => (index % 2 ? `>${bubble}` : bubble))),
    secrets: [...text.matchAll(/«(.*?)»/g)].map(([, secret]) => secret),
  };
}
