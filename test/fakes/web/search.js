import { html, startFake } from "./service.js";

/** A web site. `add(path, page)` takes HTML, an answer, or a function that gives one, and returns the page's URL. */
export async function startSite() {
  const pages = new Map();
  const site = await startFake({}, async (request) => {
    const entry = pages.get(request.url.pathname);
    const page = typeof entry === "function" ? await entry(request) : entry;
    return typeof page === "string" ? { body: page } : page;
  });
  site.add = (path, page) => {
    pages.set(path, page);
    return site.url + path;
  };
  return site;
}

/** Answers every search with `results`, rows of `{ url, title, content }`, unless its `limiter` is on. */
export function startSearxng() {
  return startFake({ results: [], formats: ["html", "json"] }, ({ url, headers }, { results, formats, limiter }) => {
    if (url.pathname !== "/search") return undefined;
    if (limiter && !/text\/html|(text|\*)\/\*/.test(headers.accept)) return { status: 429, body: "Too Many Requests" };
    const [query, format] = [url.searchParams.get("q"), url.searchParams.get("format") ?? "html"];
    if (!formats.includes(format)) return { status: 403, body: "Forbidden" };
    if (!query) return { status: 400, json: { error: "No query" } };
    if (format !== "json") return { body: html("SearXNG", "") };
    return { json: { query, results, answers: [], infoboxes: [], suggestions: [], unresponsive_engines: [] } };
  });
}

/** Answers every search with `articles`, rows of `{ title, text }`, and serves each. A caller with no contact gets ten searches a minute. */
export function startWikipedia() {
  const keyOf = ({ title }) => title.replaceAll(" ", "_");
  return startFake({ articles: [] }, ({ url, headers }, { articles, requests }) => {
    if (/^(node|undici|)$/.test(headers["user-agent"] ?? "")) return { status: 403, body: "Please set a user-agent" };
    if (url.pathname === "/w/rest.php/v1/search/page") {
      const isKnown = /\S@\S+\.\w|https?:\/\/\S/.test(headers["user-agent"]);
      const recent = requests.filter((one) => one.url.pathname === url.pathname && one.at > Date.now() - 60_000);
      if (!isKnown && recent.length > 10) return { status: 429, headers: { "retry-after": "60" } };
      if (!url.searchParams.get("q")) return { status: 400, json: { failureCode: "missingparam" } };
      const pages = articles.map((article, id) => ({
        id,
        key: keyOf(article),
        title: article.title,
        excerpt: `<span class="searchmatch">${article.title}</span> ${article.text.slice(0, 20)}`,
        description: null,
      }));
      return { json: { pages } };
    }
    const article = articles.find((article) => decodeURIComponent(url.pathname) === `/wiki/${keyOf(article)}`);
    return article && { body: html(`${article.title} - Wikipedia`, `<h1>${article.title}</h1><p>${article.text}</p>`) };
  });
}
