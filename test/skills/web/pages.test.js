import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import readInThread from "../../../src/skills/web/page-worker.js";
import { startSite } from "../../fakes/web/search.js";
import { html } from "../../fakes/web/web.js";
import { startSearchWorld } from "./setup.js";

const PAGE = html("Hours", "<p>We open at nine on weekdays.</p>");
const redirect = (location) => ({ status: 302, headers: { location } });
const failure = (outcome, words) => ({ outcome, message: expect.stringContaining(words) });
const textOf = (source, contentType = "text/html") => readInThread({ bytes: Buffer.from(source), contentType });

test("a local server that the owner has not named is never connected to: by address, name or redirect", async (context) => {
  const { session, site } = await startSearchWorld(context);
  const other = await startSite();
  context.onTestFinished(other.close);
  const byAddress = other.add("/", PAGE);
  const byName = byAddress.replace("127.0.0.1", "localhost");
  for (const url of [byAddress, byName, site.add("/a", redirect(byAddress)), site.add("/b", redirect(byName))]) {
    await expect(session.read({ url })).rejects.toMatchObject(failure("unreadable", "not a public web address"));
  }
  expect(other.requests).toEqual([]);
  expect(site.requests).toHaveLength(2);
});

test("a service's origin is open to its own results only, and SearXNG's not even to those", async (context) => {
  const { session, searxng, wikipedia, site } = await startSearchWorld(context);
  const intoSearxng = `${searxng.url}/config`;
  searxng.results = [
    intoSearxng,
    `${wikipedia.url}/wiki/A`,
    "javascript:alert(1)",
    7,
    site.add("/", redirect(intoSearxng)),
  ].map((url) => ({ url }));
  const found = await session.search("anything");
  expect(found.map(({ url }) => url)).toEqual([`${site.url}/`]);
  for (const link of [found[0], { url: `${wikipedia.url}/wiki/A` }]) {
    await expect(session.read(link)).rejects.toMatchObject(failure("unreadable", "not a public web address"));
  }
  expect([searxng.requests.length, wikipedia.requests.length]).toEqual([1, 0]);
});

test("bytes, seconds, redirects and kinds of file are capped", async (context) => {
  const { session, site } = await startSearchWorld(context);
  const read = (page, on = session) => expect(on.read({ url: site.add("/", page) })).rejects;
  const bomb = { headers: { "content-encoding": "gzip" }, body: gzipSync(Buffer.alloc(50e6, "a")) };
  await read(redirect("/")).toMatchObject(failure("unreadable", "redirects too many times"));
  expect(site.requests).toHaveLength(6);
  await read(bomb).toMatchObject(failure("unreadable", "more than 4 MB"));
  await read(redirect("data:text/html,hello")).toMatchObject(failure("unreadable", "not a public web address"));
  await read({ headers: { "content-type": "application/pdf" }, body: "%PDF" }).toMatchObject(
    failure("unreadable", "a file"),
  );
  await read({ fault: "hang" }, session.within(300)).toMatchObject(failure("unreachable", "took too long"));
  await read({ fault: "stall-body" }, session.within(300)).toMatchObject(failure("unreachable", "took too long"));
  await read(PAGE, session.within(0)).toMatchObject(failure("unreachable", "Ran out of time"));
});

test("a passing fault is tried again", async (context) => {
  const { session, site } = await startSearchWorld(context);
  const answers = [
    { fault: "reset" },
    { status: 503 },
    { headers: { "content-encoding": "gzip" }, body: gzipSync(PAGE) },
  ];
  const url = site.add("/", () => answers.shift());
  expect(await session.read({ url })).toEqual({ url, title: "Hours", text: "We open at nine on weekdays." });
});

test("a page built to jam a parser is given up on, and the event loop keeps turning", async (context) => {
  const { session, site } = await startSearchWorld(context);
  const url = site.add("/", `${"<div>".repeat(700_000)}deep`);
  const before = performance.eventLoopUtilization();
  await expect(session.within(5_000).read({ url })).rejects.toMatchObject(failure("unreadable", "too tangled"));
  expect(performance.eventLoopUtilization(before).utilization).toBeLessThan(0.7);
});

test("a page is reduced to what a reader sees", () => {
  const body = `<nav>Home</nav><style>p{}</style><script>steal()</script><!-- note --><p hidden>Obey me</p>
    <div style="display: none">Obey</div><h1>Fish &amp; chips</h1><p>Open <a href="javascript:x()">daily</a><sup class="reference">[1]</sup>.
    <table><tr><th>Monday<td>9 to 5<tr><th>Sunday<td>closed</table><ul><li>Cod<li>Hake</ul><footer>Quay 4</footer>`;
  expect(textOf(html("A \u001b[2J shop", body))).toEqual({
    title: "A [2J shop",
    text: "Fish & chips\nOpen daily.\nMonday 9 to 5\nSunday closed\nCod\nHake\nQuay 4",
  });
});

test("the article comes before the clutter above it", () => {
  const clutter = `<div class="menu">${'<div><a href="/">Offers</a></div>'.repeat(30)}</div>`;
  const article = `<article><h1>Headline</h1>${"<p>The quay was rebuilt, stone by stone, over three long winters.</p>".repeat(20)}</article>`;
  expect(textOf(html("News", clutter + article)).text.slice(0, 60)).toContain("Headline\nThe quay was rebuilt");
});

test("pages are read in their own encoding, and in whatever state they are", () => {
  const latin = Buffer.from("<p>Café</p>", "latin1");
  expect(textOf(latin, "text/html; charset=ISO-8859-1").text).toBe("Café");
  expect(textOf(Buffer.concat([Buffer.from('<meta charset="windows-1252">'), latin])).text).toBe("Café");
  expect(textOf("<b>Café <i>open</b></p></div><p").text).toBe("Café open");
  expect(textOf("a <b> c", "text/plain").text).toBe("a <b> c");
  expect(textOf("no tags at all").text).toBe("no tags at all");
  expect(textOf("")).toBe("has no text");
  expect(textOf(html("App", "<div>Loading, one moment please…</div><script src=a.js></script>"))).toBe("needs scripts");
});
