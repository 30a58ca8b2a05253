// Writes the start of a GGUF file, version 3. The tensors' bytes follow it in order, each padded by `padding`.

export type Value =
  | string
  | boolean
  /** A whole number. */
  | number
  | { float: number }
  | string[]
  | Int32Array
  | Float32Array
  | Uint8Array;

export interface Tensor {
  name: string;
  /** The length of a row comes first. */
  shape: number[];
  type: keyof typeof TYPES;
}

/** `bytes` are for 32 numbers. */
const TYPES = { f32: { id: 0, bytes: 128 }, q8: { id: 8, bytes: 34 } };
const VALUE = { uint8: 0, uint32: 4, int32: 5, float32: 6, boolean: 7, string: 8, array: 9 };
const ALIGNMENT = 32;

export function ggufHeader(metadata: Record<string, Value>, tensors: Tensor[]): Buffer {
  const parts = [Buffer.from("GGUF"), uint32(3), uint64(tensors.length), uint64(Object.keys(metadata).length)];
  for (const [key, value] of Object.entries(metadata)) parts.push(text(key), Buffer.concat(typed(value)));
  let offset = 0;
  for (const { name, shape, type } of tensors) {
    parts.push(text(name), uint32(shape.length), ...shape.map(uint64), uint32(TYPES[type].id), uint64(offset));
    const bytes = (shape.reduce((all, size) => all * size) * TYPES[type].bytes) / 32;
    offset += bytes + padding(bytes).length;
  }
  const header = Buffer.concat(parts);
  return Buffer.concat([header, padding(header.length)]);
}

export function padding(bytes: number): Buffer {
  return Buffer.alloc((ALIGNMENT - (bytes % ALIGNMENT)) % ALIGNMENT);
}

export function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Buffer {
  return Buffer.from(buffer, byteOffset, byteLength);
}

function typed(value: Value): Buffer[] {
  if (typeof value === "string") return [uint32(VALUE.string), text(value)];
  if (typeof value === "boolean") return [uint32(VALUE.boolean), Buffer.of(Number(value))];
  if (typeof value === "number") return [uint32(VALUE.uint32), uint32(value)];
  if ("float" in value) return [uint32(VALUE.float32), bytesOf(Float32Array.of(value.float))];
  const array = (of: number): Buffer[] => [uint32(VALUE.array), uint32(of), uint64(value.length)];
  if (Array.isArray(value)) return [...array(VALUE.string), Buffer.concat(value.map(text))];
  const of = value instanceof Int32Array ? VALUE.int32 : value instanceof Float32Array ? VALUE.float32 : VALUE.uint8;
  return [...array(of), bytesOf(value)];
}

function text(value: string): Buffer {
  return Buffer.concat([uint64(Buffer.byteLength(value)), Buffer.from(value)]);
}

function uint32(value: number): Buffer {
  return bytesOf(Uint32Array.of(value));
}

function uint64(value: number): Buffer {
  return bytesOf(BigUint64Array.of(BigInt(value)));
}
