import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { launchOptions } from "../server.js";
import { Explorer, caseFile, expect, generated, test } from "./explorer.js";

test("after its worker has died, a file opens again at the same field", async ({ explorer, page }) => {
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
      if (message[1] instanceof File) window.reader = this;
      post.call(this, message);
    };
  });
  await explorer.open(caseFile("zws_marker.swf"));
  await explorer.row("movie/FrameRate").click();
  await expect(page).toHaveURL(/FrameRate$/);
  await page.evaluate(() => {
    reader.terminate();
    reader.dispatchEvent(new ErrorEvent("error"));
  });
  await expect(page.getByRole("alert")).toContainText("The reader has stopped");
  await explorer.button("Open the file again").click();
  await expect(page.getByRole("alert")).toHaveCount(0);
  await explorer.expectSelected("movie/FrameRate");
});

test("a file that has changed since the drop still downloads, and is asked for when it has to be read again", async ({ explorer, page }, info) => {
  const file = info.outputPath("movie.swf");
  copyFileSync(caseFile("zws_marker.swf"), file);
  await explorer.open(file);
  writeFileSync(file, "something else");
  expect((await explorer.download()).bytes).toHaveLength(8053);
  await explorer.button("Packlens").click();
  await page.goBack();
  await expect(page.getByRole("alert")).toContainText("changed or moved");

  copyFileSync(caseFile("zws_marker.swf"), file);
  const chooser = page.waitForEvent("filechooser");
  await explorer.button("Open the file again").click();
  await (await chooser).setFiles(file);
  await expect(explorer.row("movie/FrameRate")).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("with a refused clipboard, the link is in the address bar", async ({ explorer, page }) => {
  await page.evaluate(() => (navigator.clipboard.writeText = () => Promise.reject(new DOMException("", "NotAllowedError"))));
  await explorer.open(caseFile("zws_marker.swf"));
  await explorer.row("movie/FrameRate").click();
  await explorer.expectSelected("movie/FrameRate");
  await explorer.button("Copy link").click();
  await expect(page.getByRole("status")).toContainText("Copy the link from the address bar");
  await expect(page).toHaveURL(/FrameRate$/);
});

test("when memory runs out, what was unpacked can be viewed and downloaded", async ({ explorer, playwright, site }) => {
  await explorer.open(generated("large.swf"));
  const whole = (await explorer.download()).bytes;
  const pages = Math.round((readFileSync(generated("large.swf")).length + whole.length / 2) / 65_536);
  const browser = await playwright.chromium.launch({ ...launchOptions, args: [`--js-flags=--wasm-max-mem-pages=${pages}`] });
  const starved = new Explorer(await browser.newPage());
  await starved.page.goto(site.url);
  await starved.open(generated("large.swf"));
  await expect(starved.findings).toContainText("Memory has run out");
  await starved.row("movie/FrameRate").click();
  await starved.expectSelected("movie/FrameRate");
  const part = (await starved.download()).bytes;
  expect(part.length).toBeGreaterThan(whole.length / 8);
  expect(part.equals(whole.subarray(0, part.length))).toBe(true);
  await browser.close();
});

test("a file that has gone since the drop is named, and the rest are unpacked", async ({ explorer, page }, info) => {
  const files = ["a.swf", "b.swf"].map((name) => info.outputPath(name));
  files.forEach((file) => copyFileSync(caseFile("zws_marker.swf"), file));
  await explorer.choose(files);
  await expect(explorer.button("Unpack all")).toBeEnabled();
  rmSync(files[0]);
  const { bytes } = await explorer.download("Unpack all");
  expect([bytes.includes("a.swf"), bytes.includes("b.swf")]).toEqual([false, true]);
  await expect(page.getByRole("alert")).toContainText(/Not in the zip.*a\.swf/);
});
