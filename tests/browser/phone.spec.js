import { readFileSync } from "node:fs";
import { caseFile, expect, test } from "./explorer.js";

const MOVIE = caseFile("zws_marker.swf");

/** Touches the screen at the first point for `milliseconds`, and then moves to the second. */
async function drag(page, [x, y], [toX, toY], milliseconds) {
  const browser = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => browser.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", { x, y });
  await page.waitForTimeout(milliseconds);
  for (const share of [0.25, 0.5, 0.75, 1]) await touch("touchMove", { x: x + share * (toX - x), y: y + share * (toY - y) });
  await touch("touchEnd");
}

for (const viewport of [{ width: 390, height: 720 }, { width: 720, height: 390 }]) {
  test.describe(`at ${viewport.width} × ${viewport.height}`, () => {
    test.use({ hasTouch: true, isMobile: true, viewport });

    test("the main job works by touch, and the page itself never scrolls", async ({ explorer, page }) => {
      await explorer.open(MOVIE);
      await explorer.button("Fields").tap();
      await explorer.row("file/Signature").tap();
      await explorer.expectSelected("file/Signature");
      expect((await explorer.selected.boundingBox()).height).toBeGreaterThanOrEqual(40);
      await expect(explorer.inspector.getByRole("heading", { name: "Signature" })).toBeInViewport();

      await explorer.button("Bytes").tap();
      await expect.poll(() => explorer.marked("selected")).toBe("5A 57 53");
      await page.touchscreen.tap(...(await explorer.pointOf(3, 8)));
      await explorer.expectSelected("file/Version");

      await explorer.button("More ways to share").tap();
      await expect(page.locator(".dropped")).toBeInViewport({ ratio: 1 });
      await explorer.button("More ways to share").tap();
      await explorer.button("Copy link").tap();
      expect(await explorer.copied("Link copied")).toContain("&path=file/Version");
      expect((await explorer.download()).bytes).toEqual(readFileSync(caseFile("fws_plain.swf")));
      const size = await page.evaluate(() => ({ width: document.documentElement.scrollWidth, height: document.documentElement.scrollHeight }));
      expect(size).toEqual(viewport);
    });

    test("a cut movie says why before it can be downloaded", async ({ explorer, page }) => {
      await page.getByRole("button", { name: "A damaged file" }).tap();
      await expect(explorer.overview.getByText("The compressed data is cut short")).toBeInViewport({ ratio: 1 });
      await explorer.button("Show where").tap();
      await expect(explorer.inspector).toContainText("Decoding stops here");
      await expect(explorer.button("Damaged")).toBeInViewport({ ratio: 1 });
      await explorer.button("Copy link").tap();
      expect(await explorer.copied("Link copied")).toContain("&packet=");
      await explorer.download();
      await expect(page.getByRole("status")).toContainText("This file is damaged");
    });

    test("a swipe scrolls the bytes, and a hold and a drag select them", async ({ explorer, page }) => {
      await explorer.open(MOVIE);
      await explorer.button("Fields").tap();
      await explorer.button("Bytes").tap();
      await drag(page, await explorer.pointOf(1, 8), await explorer.pointOf(12, 8), 700);
      await expect(explorer.status).toHaveText("movie 0x1 – 0xC · 12 bytes");

      await drag(page, await explorer.pointOf(17, 8), await explorer.pointOf(1, 8), 0);
      await expect(page.getByText("00000000")).not.toBeInViewport({ ratio: 0.5 });
      await expect(explorer.status).toHaveText("movie 0x1 – 0xC · 12 bytes");
    });
  });
}
