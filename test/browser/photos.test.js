import { expect, test } from "vitest";
import { datedPhoto } from "../life/camera-roll.js";
import { openConsole } from "./console.js";

test("photos are dropped in together, and each is captioned, allowed and deleted by itself", async (context) => {
  const { page, owner, visit, button, field, confirm } = await openConsole(context);
  await visit("Photos");
  await page.getByRole("region", { name: "Add photos" }).waitFor();
  const files = [await datedPhoto(60), Buffer.from("a list"), await datedPhoto(61, "2020:05:03 10:00:00")];
  await page.evaluate(
    (all) => {
      const dataTransfer = new DataTransfer();
      for (const [at, bytes] of all.entries()) dataTransfer.items.add(new File([new Uint8Array(bytes)], `${at}.jpg`));
      document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
    },
    files.map((bytes) => [...bytes]),
  );
  await page.getByText("1.jpg was not added").waitFor();
  const card = page.getByRole("listitem").filter({ hasText: "2020" });
  await button("Edit", card).click();
  await field("Caption").fill("A heron");
  await button("Save").click();
  await button("Allow", card).click();
  await card.getByText("Allowed for friends").waitFor();
  const states = async () => (await owner.get("photos")).photos.map(({ audience, caption }) => [audience, caption]);
  expect(await states()).toEqual([
    ["friends", "A heron"],
    ["nobody", null],
  ]);

  await button("Delete", card).click();
  expect(await states()).toHaveLength(2);
  await confirm("Delete");
  await expect.poll(states).toEqual([["nobody", null]]);
});
