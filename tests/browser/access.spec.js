import axe from "axe-core";
import { caseFile, expect, test } from "./explorer.js";
import { hostileMovie, tour } from "./tour.js";

for (const [colorScheme, width] of [["light", 1440], ["dark", 390]]) {
  test(`axe finds nothing in any view, ${colorScheme} and ${width} pixels wide`, async ({ explorer, page }) => {
    test.slow();
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.setViewportSize({ width, height: 900 });
    await page.evaluate(axe.source);
    const violations = [];
    await tour(explorer, hostileMovie("http://example.org/"), async (view) => {
      const found = await page.evaluate(async () => (await window.axe.run({ resultTypes: ["violations"] })).violations);
      violations.push(...found.map(({ id, nodes: [node] }) => `${view}: ${id} at ${node.target} ${node.any[0]?.message}`));
      expect(await page.evaluate(() => document.documentElement.scrollWidth), view).toBeLessThanOrEqual(width);
    });
    expect(violations).toEqual([]);
  });
}

test("the main job works by keyboard alone", async ({ explorer, page }) => {
  const reach = async (name) => {
    const button = explorer.button(name);
    while (!(await button.evaluate((element) => element === document.activeElement))) await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
  };
  const chooser = page.waitForEvent("filechooser");
  await reach("Choose a file");
  await (await chooser).setFiles(caseFile("zws_marker.swf"));
  await expect(explorer.row("movie")).toBeVisible();
  for (let row = 0; row < 3; row++) await page.keyboard.press("ArrowDown");
  await explorer.expectSelected("file/Version");
  await reach("Copy link");
  expect(await explorer.copied("Link copied")).toContain("&path=file/Version");
  const download = page.waitForEvent("download");
  await reach("Download decompressed");
  expect((await download).suggestedFilename()).toBe("zws_marker.decompressed.swf");
});

test("arrows move in a menu, and Escape returns to its button", async ({ explorer, page }) => {
  await explorer.open(caseFile("zws_marker.swf"));
  await explorer.button("Download in another form").press("Enter");
  for (const key of ["ArrowDown", "ArrowDown", "ArrowDown", "ArrowUp"]) await page.keyboard.press(key);
  await expect(page.locator(".dropped button").nth(1)).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(explorer.button("Download in another form")).toBeFocused();
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, viewport: { width: 390, height: 800 } });

  test("a menu stays on the screen", async ({ explorer, page }) => {
    await explorer.open(caseFile("zws_marker.swf"));
    await explorer.button("More ways to share").tap();
    await expect(page.locator(".dropped")).toBeInViewport({ ratio: 1 });
  });

  test("a tap selects a field or a byte", async ({ explorer, page }) => {
    await explorer.open(caseFile("zws_marker.swf"));
    await explorer.row("file/FileLength").tap();
    await explorer.expectSelected("file/FileLength");
    await page.locator(".hex-marks .digits").tap({ position: { x: 8, y: 8 } });
    await expect(explorer.selected).toHaveAttribute("data-path", "file/Signature");
  });
});
