import axe from "axe-core";
import { chromium } from "playwright-core";
import { expect } from "vitest";
import { needProgram } from "./needs.js";

/** The headless shell draws no window around the page, which takes two thirds off the cost of opening one. */
const BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];
const QUIET_FLAGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
];

/**
 * Opens `url` in a Chromium that closes with the test. `options` are Playwright's, such as `viewport`.
 * The test fails if the page throws, breaks its content security policy or asks another origin for anything.
 */
export async function openPage(context, url, options = {}) {
  const executablePath = needProgram(context, BROWSERS);
  const browser = await chromium.launch({ executablePath, args: QUIET_FLAGS });
  const faults = [];
  context.onTestFinished(async () => {
    await browser.close();
    expect(faults).toEqual([]);
  });

  const page = await browser.newPage({ viewport: { width: 1200, height: 800 }, ...options });
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()));
  await page.route(
    ({ origin }) => origin !== new URL(url).origin,
    (route) => {
      faults.push(`The page asked for ${route.request().url()}`);
      return route.abort();
    },
  );
  await page.goto(url);
  return page;
}

/** What axe-core finds wrong with the page as it stands, one line an element. */
export async function accessibilityFaults(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run({ preload: false }));
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}

/** The elements that scroll sideways, or that would if the page let them. */
export function sidewaysOverflow(page) {
  return page.evaluate(() =>
    [document.documentElement, ...document.querySelectorAll("body *")]
      .filter((element) => element === document.documentElement || getComputedStyle(element).overflowY === "auto")
      .filter((element) => element.scrollWidth > element.clientWidth)
      .map((element) => element.className || element.tagName),
  );
}

/** The buttons, tabs and fields in sight that are under 44 px either way. */
export function smallTargets(page) {
  return page.evaluate(() =>
    [...document.querySelectorAll("button, .button, .text-button, .tab, .back, .person, .tick, summary, input.input")]
      .filter((element) => element.checkVisibility({ visibilityProperty: true }))
      .filter(({ offsetWidth, offsetHeight }) => Math.min(offsetWidth, offsetHeight) < 44)
      .map((element) => element.outerHTML.slice(0, 120)),
  );
}

/** Drops a file on the page, as a drag from the desktop does. */
export async function dropFile(page, { name, mimeType, buffer }) {
  const dataTransfer = await page.evaluateHandle(
    ([bytes, name, type]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name, { type }));
      return transfer;
    },
    [[...buffer], name, mimeType],
  );
  await page.dispatchEvent("body", "dragover", { dataTransfer });
  await page.dispatchEvent("body", "drop", { dataTransfer });
}

/** Puts a PNG on the browser's clipboard and presses the paste keys. */
export async function pastePicture(page, png) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate(
    (bytes) => {
      const picture = new Blob([new Uint8Array(bytes)], { type: "image/png" });
      return navigator.clipboard.write([new ClipboardItem({ "image/png": picture })]);
    },
    [...png],
  );
  await page.keyboard.press("ControlOrMeta+V");
}
