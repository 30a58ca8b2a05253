// A Hugging Face hub. As on the real one, a large file's address redirects to storage on another host.
import { createHash } from "node:crypto";
import { listen, sendJson } from "./http.js";

/** `files` maps `owner/name/path` to bytes. `hub.cutAfter` breaks a transfer off, and `hub.damage` flips a byte of it. */
export async function startHub(context, files = {}) {
  const hub = { files, transfers: [], tokensAtStorage: [], cutAfter: undefined, damage: false, isDown: false };
  const storage = await listen(async ({ url, headers }, response) => {
    const whole = Buffer.from(hub.files[decodeURIComponent(url.pathname.slice(1))]);
    const from = Number(/^bytes=(\d+)-$/.exec(headers.range ?? "")?.[1] ?? 0);
    if (from >= whole.length) return response.writeHead(416).end();
    hub.transfers.push(from);
    if (headers.authorization) hub.tokensAtStorage.push(headers.authorization);
    if (hub.damage) whole[whole.length - 1] ^= 1;
    await hub.before?.();
    response.writeHead(from > 0 ? 206 : 200, { "content-length": whole.length - from });
    if (hub.cutAfter === undefined) return response.end(whole.subarray(from));
    response.write(whole.subarray(from, Math.max(from, hub.cutAfter)), () => setTimeout(() => response.destroy(), 200));
  });
  const site = await listen(({ url, headers }, response) => {
    if (hub.isDown) return response.writeHead(503).end();
    if (hub.token && headers.authorization !== `Bearer ${hub.token}`) return response.writeHead(401).end();
    const [, listed] = /^\/api\/models\/([^/]+\/[^/]+)\/tree\//.exec(url.pathname) ?? [];
    const inside = Object.keys(hub.files).filter((name) => name.startsWith(`${listed}/`));
    if (inside.length > 0)
      return sendJson(
        response,
        200,
        inside.map((name) => ({ type: "file", path: name.slice(listed.length + 1), size: hub.files[name].length })),
      );
    const [, repository, path] = /^\/([^/]+\/[^/]+)\/resolve\/[^/]+\/(.+)/.exec(url.pathname) ?? [];
    const bytes = hub.files[`${repository}/${path}`];
    if (!bytes) return response.writeHead(404).end();
    const checksum = createHash("sha256").update(bytes).digest("hex");
    const location = `${storage.url}/${repository}/${path}`;
    response.writeHead(302, { location, "x-linked-etag": `"${checksum}"`, "x-linked-size": bytes.length }).end();
  });
  context.onTestFinished(() => Promise.all([site.close(), storage.close()]));
  return Object.assign(hub, { url: site.url });
}
