// The main job from one page on disk, and in Firefox and WebKit.

import { spawn } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launch } from "puppeteer-core";
import { Builder, By, until } from "selenium-webdriver";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { root } from "../server.js";
import { caseFile, expect, test } from "./explorer.js";

const ONE_PAGE = pathToFileURL(join(root, "target/package/packlens.html")).href;
const MOVIE = readFileSync(caseFile("fws_plain.swf"));

test("packlens.html works from disk with no network", async ({ explorer, page, context }) => {
  await expect(explorer.button("Choose a file")).toBeVisible();
  await page.goto("about:blank");
  await context.setOffline(true);
  await page.goto(ONE_PAGE);
  await explorer.open(caseFile("zws_marker.swf"));
  await explorer.row("file/LzmaProperties").click();
  await expect.poll(() => explorer.marked("selected")).toBe("5D 00 00 20 00");
  expect((await explorer.download()).bytes).toEqual(MOVIE);
});

for (const form of ["the site", "packlens.html"]) {
  test(`the main job works in Firefox, with ${form}`, async ({ site }, info) => {
    if (!process.env.FIREFOX) console.error("\n*** SKIPPED: Firefox is not installed ***");
    test.skip(!process.env.FIREFOX);
    const extraPrefsFirefox = { "browser.download.folderList": 2, "browser.download.dir": info.outputPath() };
    const browser = await launch({ browser: "firefox", executablePath: process.env.FIREFOX, extraPrefsFirefox, defaultViewport: { width: 1440, height: 900 } });
    try {
      const page = await browser.newPage();
      await page.goto(form === "the site" ? site.url : ONE_PAGE);
      await (await page.waitForSelector("input[type=file]")).uploadFile(caseFile("zws_marker.swf"));
      await page.locator('[data-path="movie/FrameRate"]').click();
      await page.waitForSelector(".mark.selected");
      await page.locator("button::-p-text(Copy link)").click();
      await expect.poll(() => page.evaluate(() => location.hash)).toMatch(/&path=movie\/FrameRate$/);
      await page.locator("button::-p-text(Download decompressed)").click();
      const saved = info.outputPath("zws_marker.decompressed.swf");
      await expect.poll(() => existsSync(saved) && readFileSync(saved).equals(MOVIE)).toBe(true);
    } finally {
      await browser.close();
    }
  });
}

test("the main job works in WebKit", async ({ site }) => {
  if (!process.env.WEBKIT_DRIVER) console.error("\n*** SKIPPED: WebKitWebDriver is not installed ***");
  test.skip(!process.env.WEBKIT_DRIVER);
  const port = await findFreePort();
  const call = ["--auto-servernum", "--server-args=-screen 0 1440x900x24", process.env.WEBKIT_DRIVER, `--port=${port}`];
  const server = spawn("xvfb-run", call, { detached: true, stdio: "ignore" });
  try {
    const address = `http://127.0.0.1:${port}`;
    await expect(() => fetch(`${address}/status`)).toPass();
    const browser = await new Builder().usingServer(address).withCapabilities({ browserName: "MiniBrowser" }).build();
    const find = (locator) => browser.wait(until.elementLocated(locator), 30_000);
    await browser.get(site.url);
    await (await find(By.css("input[type=file]"))).sendKeys(caseFile("zws_marker.swf"));
    await (await find(By.css('[data-path="file/FileLength"]'))).click();
    await find(By.css(".mark.selected"));
    await (await find(By.xpath("//button[.='Copy link'][not(@disabled)]"))).click();
    await expect.poll(() => browser.getCurrentUrl()).toMatch(/&path=file\/FileLength$/);

    // This browser would ask where to save the file, so the test takes what the page hands to it.
    await browser.executeScript(() => {
      const create = URL.createObjectURL;
      URL.createObjectURL = (blob) => create((window.saved = blob));
      HTMLAnchorElement.prototype.click = () => {};
    });
    await (await find(By.xpath("//button[.='Download decompressed'][not(@disabled)]"))).click();
    const saved = () => browser.executeScript(async () => window.saved && [...new Uint8Array(await window.saved.arrayBuffer())]);
    await expect.poll(saved).toEqual([...MOVIE]);
    await browser.quit();
  } finally {
    process.kill(-server.pid);
  }
});
