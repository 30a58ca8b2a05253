// Writes a GGUF file, version 3, of 32-bit tensors whose sizes need no padding.

const VALUE = { uint16: 2, uint32: 4, int32: 5, float32: 6, boolean: 7, string: 8, array: 9 };

export const bytesOf = (view) => Buffer.from(view.buffer, view.byteOffset, view.byteLength);
const uint32 = (value) => bytesOf(Uint32Array.of(value));
const uint64 = (value) => bytesOf(BigUint64Array.of(BigInt(value)));
const text = (value) => Buffer.concat([uint64(Buffer.byteLength(value)), Buffer.from(value)]);

/** The tensors' numbers follow it, in order. */
export function ggufHeader(metadata, tensors) {
  const parts = [Buffer.from("GGUF"), uint32(3), uint64(tensors.length), uint64(Object.keys(metadata).length)];
  for (const [key, value] of Object.entries(metadata)) parts.push(text(key), ...typed(value));
  let offset = 0;
  for (const { name, shape } of tensors) {
    parts.push(text(name), uint32(shape.length), ...shape.map(uint64), uint32(0), uint64(offset));
    offset += shape.reduce((all, size) => all * size, 4);
  }
  const header = Buffer.concat(parts);
  return Buffer.concat([header], Math.ceil(header.length / 32) * 32);
}

function typed(value) {
  if (typeof value === "string") return [uint32(VALUE.string), text(value)];
  if (typeof value === "boolean") return [uint32(VALUE.boolean), Buffer.of(Number(value))];
  if (typeof value === "number") return [uint32(VALUE.uint32), uint32(value)];
  if ("short" in value) return [uint32(VALUE.uint16), bytesOf(Uint16Array.of(value.short))];
  if ("signed" in value) return [uint32(VALUE.int32), bytesOf(Int32Array.of(value.signed))];
  if ("float" in value) return [uint32(VALUE.float32), bytesOf(Float32Array.of(value.float))];
  const [of, items] = Array.isArray(value) ? [VALUE.string, value.map(text)] : [VALUE.int32, [bytesOf(value)]];
  return [uint32(VALUE.array), uint32(of), uint64(value.length), ...items];
}
