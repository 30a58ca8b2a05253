// What one visitor, one file or a full disk can do to a running service.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import sharp from "sharp";
import { expect, test } from "vitest";
import { consoleAt, guestAt } from "../console/console.js";
import { startService } from "../support/service.js";
import { ANA } from "../support/setup.js";

const OWNER = "+14155550177";
const onLinux = test.runIf(process.platform === "linux");

async function withGuest(context) {
  const service = await startService(context);
  return { service, guest: guestAt(service.publicUrl, (await consoleAt(service.signInUrl).invite("Sam")).path) };
}

test("fifty connections polling one guest link are slowed, and a friend is still answered", async (context) => {
  const { service, guest } = await withGuest(context);
  let [isPolling, polls] = [true, 0];
  const began = Date.now();
  const polling = Array.from({ length: 50 }, async () => {
    for (; isPolling; polls++) await guest.chat();
  });
  await service.until(() => polls > 150);
  await service.text("hi");
  await service.awaitReplies(1, ANA, 15_000).finally(() => (isPolling = false));
  await Promise.all(polling);
  expect(polls).toBeLessThan(150 + (Date.now() - began) / 10);
});

test("stalled uploads hold up neither that guest's next text nor, once given up, their next upload", async (context) => {
  const { guest } = await withGuest(context);
  const headers = { "content-type": "multipart/form-data; boundary=cut", "content-length": 5_000_000 };
  const head = '--cut\r\nContent-Disposition: form-data; name="photo"; filename="a.jpg"\r\n\r\n';
  const stalled = [];
  for (const _ of [1, 2]) {
    const upload = request(`${guest.url}api/phone/messages`, { method: "POST", headers }).on("error", () => {});
    await new Promise((resolve) => upload.write(head + "a".repeat(1000), resolve));
    stalled.unshift(upload);
  }
  expect(await guest.send("hello")).toBe(202);
  expect(stalled.map(({ res }) => res)).toEqual([null, null]);
  for (const upload of stalled) await sleep(200).then(() => upload.destroy());
  expect(await guest.send("look", [Buffer.alloc(100_000)])).toBe(202);
});

onLinux(
  "pictures that are costly to decode are refused, or taken in turn, in under 600 MB",
  async (context) => {
    const { service, guest } = await withGuest(context);
    const plain = (side) => sharp({ create: { width: side, height: side, channels: 4, background: "teal" } });
    const interlaced = (side) =>
      plain(side).toColourspace("rgb16").png({ progressive: true, compressionLevel: 1 }).toBuffer();
    // The first is just past what may be held whole, and the second just within it.
    const [refused, taken] = [await interlaced(4500), await interlaced(4400)];
    await Promise.all([guest.send("look", [refused, taken, taken]), service.type("look", { photos: [taken, taken] })]);
    await service.until(() => service.calls("vision").length === 4);
    const status = readFileSync(`/proc/${service.processes()[0].child.pid}/status`, "utf8");
    expect(/VmHWM:\s*(\d+)/.exec(status)[1] / 1024).toBeLessThan(600);
    expect(JSON.stringify(await guest.chat())).toContain("too large");
  },
  120_000,
);

onLinux(
  "when the disk takes no more, /readyz names the cause and the owner is told, until it does again",
  async (context) => {
    const service = await startService(context, { env: { OWNER_NUMBER: OWNER } });
    const limitFiles = (bytes) =>
      execFileSync("prlimit", [`--pid=${service.processes()[0].child.pid}`, `--fsize=${bytes}:`]);
    const readiness = () => fetch(`${service.publicUrl}/readyz`);
    limitFiles(1);
    expect((await service.text("hi")).status).toBeGreaterThanOrEqual(500);
    const answer = await readiness();
    expect([answer.status, (await answer.json()).problem]).toEqual([
      503,
      expect.stringMatching(/DATA_DIR cannot be written.*full/),
    ]);
    expect(await service.awaitReplies(1, OWNER)).toEqual([expect.stringContaining("Texts cannot be stored")]);
    limitFiles("unlimited");
    await service.until(async () => (await readiness()).ok);
  },
);
