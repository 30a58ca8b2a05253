/** A response's body, unless it is longer than this. */
export async function readUpTo(maxBytes: number, { headers, body }: Response): Promise<Buffer | "too-large"> {
  if (Number(headers.get("content-length")) > maxBytes) {
    await body?.cancel();
    return "too-large";
  }
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > maxBytes) return "too-large";
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
