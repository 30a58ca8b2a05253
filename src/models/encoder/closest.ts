import { dot } from "../../../classifier/vectors.js";
import type { Embedder } from "./reading.js";

/** Below this, two texts have only their language in common. */
export const RELATED = 0.3;

/** A reply answers the end of a long turn. */
export async function vectorOf(encoder: Embedder, text: string): Promise<Float32Array | undefined> {
  return (await encoder.embed([text.slice(-500)]))?.[0];
}

/** The items that are related to a text, closest first. Nothing while there is no encoder. */
export async function closeInMeaning<Item>(
  encoder: Embedder,
  vector: Float32Array | undefined,
  items: Item[],
  textOf: (item: Item) => string,
): Promise<Item[]> {
  const vectors = vector && items.length > 0 ? await encoder.embed(items.map(textOf)) : undefined;
  if (!vector || !vectors) return [];
  return items
    .map((item, index) => ({ item, nearness: dot(vector, vectors[index] as Float32Array) }))
    .filter(({ nearness }) => nearness >= RELATED)
    .sort((a, b) => b.nearness - a.nearness)
    .map(({ item }) => item);
}
