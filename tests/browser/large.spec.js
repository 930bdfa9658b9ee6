import { readFileSync } from "node:fs";
import { caseFile, expect, generated, test } from "./explorer.js";

const FILE = generated("large.swf");

const hex = (offset) => `0x${offset.toString(16).toUpperCase()}`;

/** Cancels as soon as the first tag has a row, which does not depend on how fast this machine is. */
function cancelAtFirstTag(page) {
  return page.evaluate(() => {
    new MutationObserver((_, observer) => {
      const isLarge = document.querySelector(".file-name")?.textContent === "large.swf";
      if (!isLarge || !document.querySelector('[data-path="movie/Tags/0/FileAttributes"]')) return;
      document.querySelector(".progress button").click();
      observer.disconnect();
    }).observe(document.body, { childList: true, subtree: true });
  });
}

test("a 100 MB movie shows rows at once, can be cancelled, and scrolls to its last row", async ({ explorer, page }) => {
  const size = readFileSync(FILE).readUInt32LE(4);
  expect(size).toBeGreaterThan(100e6);

  await cancelAtFirstTag(page);
  await explorer.choose(FILE);
  await expect(page.locator(".progress")).toContainText("Stopped at");
  await expect(explorer.row("movie/Tags")).toContainText("so far");
  await expect(explorer.button("Download decompressed")).toBeDisabled();
  await expect(explorer.overview).toContainText("checked only in part");
  await expect(explorer.findings).toContainText("None in the part that was read");
  await explorer.button("Sizes").click();
  await expect(page.getByRole("region", { name: "Sizes" })).toContainText("Reading was cancelled");
  await expect(page.getByRole("progressbar")).toHaveCount(0);
  await explorer.goTo("movie/Tags/90000");
  await expect(explorer.status).toContainText("has not got that far");

  await explorer.button("Resume").click();
  await explorer.finished("large.swf");
  await explorer.expectSelected("movie/Tags/90000/ShowFrame");

  const { x, y, height } = await page.locator(".tree .scrollbar").boundingBox();
  await page.mouse.click(x + 5, y + height - 2);
  const last = page.getByRole("treeitem").last();
  await expect(last).toHaveAttribute("data-path", /^movie\/Tags\/\d+\/End$/);
  await expect(last).toBeInViewport({ ratio: 0.9 });
  await last.click();
  await expect(explorer.status).toHaveText(`movie ${hex(size - 2)} – ${hex(size - 1)} · 2 bytes`);
  await expect.poll(() => explorer.marked("selected")).toBe("00 00");

  await explorer.button("Packets").click({ timeout: 60_000 });
  await expect(explorer.inspector).toContainText(hex(size - 1), { timeout: 60_000 });
});

test("clicks in a file that is still loading have their place in the history", async ({ explorer, page, site }) => {
  await explorer.open(caseFile("cws_plain.swf"));
  await expect(page).toHaveURL(/sha256/);
  const before = page.url();
  await cancelAtFirstTag(page);
  await explorer.choose(FILE);
  await expect(page.locator(".progress")).toContainText("Stopped at");
  for (const path of ["file/Version", "movie/FrameRate"]) {
    await explorer.row(path).click();
    await explorer.expectSelected(path);
  }
  await expect(page).toHaveURL(site.url);

  await page.goBack();
  await explorer.expectSelected("file/Version");
  await explorer.button("Resume").click();
  await expect(page).toHaveURL(/#v=1&sha256=\w{16}&path=file\/Version$/, { timeout: 60_000 });
  await page.evaluate(() => history.go(-2));
  await explorer.finished("cws_plain.swf");
  await expect(page).toHaveURL(before);
});
