/** Retry-After is seconds or a date. OpenAI also sends the wait in milliseconds. */
export function readRetryAfter(headers?: Pick<Headers, "get">): number {
  const after = headers?.get("retry-after") ?? "";
  const waits = [
    Number(headers?.get("retry-after-ms")),
    Number(after) * 1000,
    /GMT$/.test(after) ? Date.parse(after) - Date.now() : 0,
  ];
  return Math.ceil(waits.find((wait) => Number.isFinite(wait) && wait > 0) ?? 0);
}
