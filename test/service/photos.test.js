import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { needSample } from "../support/needs.js";
import { phonePhoto, shownPicture } from "../support/pictures.js";
import { instructionsIn } from "../support/reply.js";
import { ENGINES, SHORT_LEASE, startService } from "../support/service.js";
import { gate, lastSaid } from "../support/setup.js";

const TODAY = "what did you do today?";

describe.for(ENGINES)("photos on the %s engine", (engine) => {
  test("gives a photo and its late caption one answer, and keeps the description in history", async (context) => {
    const service = await startService(context, { engine });
    const looking = gate();
    service.openai.on.vision = () => looking.opened.then(() => "A tray of [burnt]\ncookies.");
    await service.text("", { media: [{ bytes: await phonePhoto(), type: "text/plain", notFoundTimes: 1 }] });
    await service.until(() => service.calls("vision").length === 1);
    await service.text("my masterpiece");
    looking.open();
    await service.awaitReplies(1);
    await service.text("be honest");
    await service.until(() => service.calls("chat").length === 2);

    const [first, second] = service.calls("chat");
    expect(lastSaid(first)).toBe("[They sent a photo: A tray of burnt cookies.]\nmy masterpiece");
    expect(second.messages[1].content).toBe(lastSaid(first));
    const { format, width, height, exif } = await sharp(shownPicture(service.calls("vision")[0])).metadata();
    expect({ format, width, height, exif }).toEqual({ format: "jpeg", width: 853, height: 1280, exif: undefined });
  });

  test("sees real JPEG, HEIC, WebP and GIF files upright and without their metadata", async (context) => {
    const expected = JSON.parse(readFileSync(needSample(context, "samples", "media", "expected.json")));
    const names = Object.keys(expected).filter((name) => expected[name].upright);
    const service = await startService(context, { engine });
    const media = names.map((name) => ({ bytes: readFileSync(needSample(context, "samples", "media", name)) }));
    await service.text("look", { media });
    await service.awaitReplies(1);

    expect(service.calls("vision")).toHaveLength(5);
    for (const [index, body] of service.calls("vision").entries()) {
      const { width, height, exif } = await sharp(shownPicture(body)).metadata();
      const [uprightWidth, uprightHeight] = expected[names[index]].upright;
      expect(width / height, names[index]).toBeCloseTo(uprightWidth / uprightHeight, 1);
      expect(exif).toBeUndefined();
    }
  });

  test("follows the reply with a photo that Twilio can fetch, without holding up other texts", async (context) => {
    const service = await startService(context, { engine });
    const developing = gate();
    service.openai.on.chat = (body) => (lastSaid(body) === TODAY ? "trued a wheel\nby the river" : "sure");
    service.openai.on.image = () => developing.opened;
    await service.text(TODAY);
    await service.until(() => service.calls("image").length === 1);
    await service.text("cool");
    expect(await service.awaitReplies(3)).toEqual(["trued a wheel", "by the river", "sure"]);
    developing.open();
    await service.awaitReplies(4);

    expect(service.calls("image")[0].prompt).toMatch(/candid 35 mm.*trued a wheel \/ by the river.*Lisbon/s);
    const { media, mediaUrls } = service.replies()[3];
    const [{ head, get }] = media;
    expect([head.status, head.type, head.length]).toEqual([200, "image/jpeg", get.bytes.length]);
    expect(get.bytes.length).toBeLessThan(600_000);
    expect((await sharp(get.bytes).metadata()).format).toBe("jpeg");
    expect(mediaUrls[0]).toMatch(/\/media\/[0-9a-f]{32}\.jpg$/);
    expect((await fetch(`${service.publicUrl}/media/${"0".repeat(32)}.jpg`)).status).toBe(404);

    await service.text("nice picture");
    await service.awaitReplies(5);
    expect(instructionsIn(service.calls("chat").at(-1))).toMatch(/You sent them a photo.*trued a wheel/);
  });

  test("sends the link, once, when the carrier cannot take the picture", async (context) => {
    const service = await startService(context, { engine });
    service.openai.on.chat = () => "fixed a tandem";
    await service.text(TODAY);
    await service.awaitReplies(2);
    const picture = service.replies()[1];
    await Promise.all([1, 2].map(() => service.twilio.report(picture, "undelivered", 30011)));
    const link = (await service.awaitReplies(3))[2];
    expect(Buffer.from(await (await fetch(link)).arrayBuffer()).equals(picture.media[0].bytes)).toBe(true);

    await service.text("got it");
    expect((await service.awaitReplies(4)).slice(3)).toEqual(["fixed a tandem"]);
    expect(service.calls("image")).toHaveLength(1);
  });

  test("does not make a picture again after a crash in the middle of it", async (context) => {
    const service = await startService(context, { engine, env: SHORT_LEASE });
    service.openai.on.image = () => ({ fault: "hang" });
    await service.text(TODAY);
    await service.until(() => service.calls("image").length === 1);
    await sleep(200);
    await service.stop("SIGKILL");
    await service.launch();
    await service.until(() => service.log().includes("may have been paid for"));
    expect(service.calls("image")).toHaveLength(1);
  });
});
