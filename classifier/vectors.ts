// Sentence vectors have length one. They are stored as bytes, scaled so that their largest number fills one.

export const WIDTH = 384;

export function dot(one: Float32Array, other: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < WIDTH; at++) sum += (one[at] as number) * (other[at] as number);
  return sum;
}

export function toBytes(vector: Float32Array): Int8Array {
  const most = Math.max(...vector.map(Math.abs));
  return Int8Array.from(vector, (value) => Math.round((127 * value) / most));
}

export function normalised(numbers: Float32Array | Int8Array): Float32Array {
  const vector = new Float32Array(numbers);
  const length = Math.sqrt(dot(vector, vector));
  return vector.map((value) => value / length);
}

/** One vector for both sides of an exchange, in which the longer side counts for more. */
export function joined(sides: string[], vectors: Float32Array[]): Float32Array {
  const weights = sides.map(({ length }) => Math.sqrt(length));
  const sum = new Float32Array(WIDTH).map((_, at) =>
    vectors.reduce((all, vector, side) => all + (vector[at] as number) * (weights[side] as number), 0),
  );
  return normalised(sum);
}

/** The cosine between a vector and a stored one. */
export function nearnessOf(vector: Float32Array, bytes: Int8Array): number {
  let [sum, squares] = [0, 0];
  for (let at = 0; at < WIDTH; at++) {
    const value = bytes[at] as number;
    sum += value * (vector[at] as number);
    squares += value * value;
  }
  return sum / Math.sqrt(squares);
}
