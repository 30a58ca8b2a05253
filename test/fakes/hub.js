// A Hugging Face hub. As on the real one, a large file's address redirects to storage on another host, whose etag is not
// the file's SHA-256, and a small one's to a cache on the hub. A renamed repository redirects before either.
import { createHash } from "node:crypto";
import { dirname } from "node:path/posix";
import { DEFAULT_MODELS } from "../../src/models/gguf/address.js";
import { listen, sendJson } from "./http.js";

const IN_GIT = /\.(json|jinja|txt|md)$/;
const COMMIT = "c0ffee".padEnd(40, "0");

export const sha256Of = (bytes) => createHash("sha256").update(bytes).digest("hex");
const gitNameOf = (bytes) => createHash("sha1").update(`blob ${bytes.length}\0`).update(bytes).digest("hex");

/**
 * `files` maps `owner/name/path` to bytes, and `hub.renamed` old `owner/name`s to new ones. `hub.cutAfter` breaks a
 * transfer off, and `hub.damage` flips a byte of it. With `hub.movedTo`, it is a mirror that sends everything to that URL.
 */
export async function startHub(context, files = {}) {
  const hub = { files, renamed: {}, transfers: [], tokens: [], tokensAtStorage: [], damage: false, isDown: false };

  async function send(name, etag, headers, response) {
    const whole = Buffer.from(hub.files[name]);
    if (response.req.method === "HEAD") return response.writeHead(200, { etag, "content-length": whole.length }).end();
    const from = Number(/^bytes=(\d+)-$/.exec(headers.range ?? "")?.[1] ?? 0);
    if (from >= whole.length) return response.writeHead(416).end();
    hub.transfers.push(from);
    if (hub.damage) whole[whole.length - 1] ^= 1;
    await hub.before?.();
    response.writeHead(from > 0 ? 206 : 200, { etag, "content-length": whole.length - from });
    if (hub.cutAfter === undefined) return response.end(whole.subarray(from));
    response.write(whole.subarray(from, Math.max(from, hub.cutAfter)), () => setTimeout(() => response.destroy(), 200));
  }

  function list(repository, response) {
    const inside = Object.keys(hub.files).filter((name) => name.startsWith(`${repository}/`));
    if (inside.length === 0) return response.writeHead(404).end();
    const entries = inside.map((name) => ({
      type: "file",
      path: name.slice(repository.length + 1),
      size: hub.files[name].length,
    }));
    const folders = [...new Set(entries.map(({ path }) => dirname(path)))].filter((path) => path !== ".");
    return sendJson(response, 200, [...folders.map((path) => ({ type: "directory", path, size: 0 })), ...entries]);
  }

  const storage = await listen(({ url, headers }, response) => {
    if (headers.authorization) hub.tokensAtStorage.push(headers.authorization);
    const name = decodeURIComponent(url.pathname.slice(1));
    return send(name, `"${sha256Of(name)}"`, headers, response);
  });
  const site = await listen(({ url, headers }, response) => {
    function redirect(status, location, more) {
      const words = `Redirecting to ${location}`;
      response.writeHead(status, { location, "content-length": words.length, ...more }).end(words);
    }
    if (headers.authorization) hub.tokens.push(headers.authorization);
    if (hub.isDown) return response.writeHead(503).end();
    if (hub.movedTo) return redirect(308, hub.movedTo + url.pathname + url.search);
    if (hub.token && headers.authorization !== `Bearer ${hub.token}`) return response.writeHead(401).end();
    const [, cached] = /^\/api\/resolve-cache\/models\/(.+)/.exec(decodeURIComponent(url.pathname)) ?? [];
    if (cached) return send(cached, `"${gitNameOf(hub.files[cached])}"`, headers, response);

    const [, repository, kind, path] =
      /^(?:\/api\/models)?\/([^/]+\/[^/]+)\/(tree|resolve)\/[^/]+\/?(.*)/.exec(url.pathname) ?? [];
    if (hub.renamed[repository])
      return redirect(307, url.pathname.replace(repository, hub.renamed[repository]) + url.search);
    if (kind === "tree") return list(repository, response);
    const bytes = hub.files[decodeURIComponent(`${repository}/${path}`)];
    if (!bytes) return response.writeHead(404).end();
    const linked = (checksum) => ({ "x-repo-commit": COMMIT, "x-linked-etag": `"${checksum}"` });
    if (IN_GIT.test(path))
      return redirect(307, `/api/resolve-cache/models/${repository}/${path}`, linked(gitNameOf(bytes)));
    redirect(302, `${storage.url}/${repository}/${path}`, {
      ...linked(sha256Of(bytes)),
      "x-linked-size": bytes.length,
    });
  });
  context.onTestFinished(() => Promise.all([site.close(), storage.close()]));
  return Object.assign(hub, { url: site.url });
}

/** Settings with which the built program takes these bytes for the default persona model, whose checksum is pinned. */
export function pinnedTo(bytes) {
  const asModule = (code) => `data:text/javascript,${encodeURIComponent(code)}`;
  // The command is bundled, so the checksums are replaced as its code is loaded.
  const hook = `export async function load(url, context, next) {
    const loaded = await next(url, context);
    const pins = /${DEFAULT_MODELS.map(({ sha256 }) => sha256).join("|")}/g;
    return loaded.format === "module" ? { ...loaded, source: String(loaded.source).replace(pins, "${sha256Of(bytes)}") } : loaded;
  }`;
  return {
    NODE_OPTIONS: `--import=${asModule(`import { register } from "node:module"; register("${asModule(hook)}");`)}`,
  };
}
