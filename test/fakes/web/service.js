import { breakOff, listen, sendJson } from "../http.js";

/**
 * A loopback server that records its `requests`. `fake.before(request)` may return an answer to give in place of the
 * route's. An answer is `{ status, headers, json | body }`, or `{ fault: "hang" | "reset" | "stall-body" }`.
 */
export async function startFake(fields, route) {
  const server = await listen(async (request, response) => {
    fake.requests.push({ ...request, at: Date.now() });
    const answer = (await fake.before?.(request)) ?? (await route(request, fake)) ?? { status: 404, body: "Not found" };
    const { status = 200, headers, json, body, fault } = answer;
    if (fault) breakOff(response, fault);
    else if (json !== undefined) sendJson(response, status, json, headers);
    else response.writeHead(status, { "content-type": "text/html; charset=utf-8", ...headers }).end(body);
  });
  const fake = { ...server, requests: [], ...fields };
  return fake;
}

export function html(title, body) {
  return `<!doctype html><html><head><title>${title}</title></head><body>${body}</body></html>`;
}

/** Whether the text holds every word of the query, as the archives demand. */
export function matches(text, query) {
  return query.split(" ").every((word) => text.toLowerCase().includes(word.toLowerCase()));
}
