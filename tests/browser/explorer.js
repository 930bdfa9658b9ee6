// The built site under a sub-path, and the things that a user does with it.

import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { root, serve } from "../server.js";

export const caseFile = (name) => join(root, "tests/cases", name);

/** A sample of the format in `folder`, such as `amiga/src/adf`. */
export const sampleFile = (folder, name) => join(root, "crates", folder, "samples", name);

/** Written by `cargo xtask test`. */
export const generated = (name) => join(root, "target/browser", name);

/** The files of a zip that does not compress them, by their paths. */
export function storedEntries(zip) {
  const entries = new Map();
  for (let at = 0; zip.readUInt32LE(at) === 0x04034b50; ) {
    const nameEnd = at + 30 + zip.readUInt16LE(at + 26);
    const start = nameEnd + zip.readUInt16LE(at + 28);
    const end = start + zip.readUInt32LE(at + 18);
    entries.set(zip.toString("utf8", at + 30, nameEnd), zip.subarray(start, end));
    at = end;
  }
  return entries;
}

export class Explorer {
  constructor(page) {
    this.page = page;
    this.selected = page.locator('[role="treeitem"][aria-selected="true"]');
    this.inspector = page.getByRole("region", { name: "Inspector" });
    this.overview = page.getByRole("region", { name: "Overview" });
    this.findings = page.getByRole("region", { name: "Findings" });
    this.status = page.locator(".selected-bytes");
  }

  row(path) {
    return this.page.locator(`[role="treeitem"][data-path="${path}"]`);
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async choose(file) {
    await this.page.locator('input[type="file"]').first().setInputFiles(file);
  }

  async open(file) {
    await this.choose(file);
    await this.finished(file.name ?? basename(file));
  }

  /** Opens a file, selects its first field with this name, and returns that field's path. */
  async openAtFirst(file, name) {
    await this.open(file);
    await this.page.getByRole("combobox", { name: "Search, or go to" }).fill(name);
    await this.page.getByRole("option", { name: "field" }).first().click();
    await this.page.getByRole("listbox", { name: "Results" }).getByRole("option").first().click();
    await expect(this.inspector.getByRole("heading", { level: 2 })).toContainText(name);
    return this.inspector.getByRole("navigation", { name: "Path" }).textContent();
  }

  async finished(name) {
    await expect(this.page.locator(".file-name")).toHaveText(name);
    await expect(this.page.locator(".progress")).toHaveCount(0, { timeout: 60_000 });
  }

  /** Drags a file in from outside, through the browser's own input pipeline. */
  async drop(file) {
    await expect(this.page.locator("main")).toBeVisible();
    const browser = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files: [file], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await browser.send("Input.dispatchDragEvent", { type, x: 30, y: 500, data });
    }
  }

  async goTo(text) {
    await this.page.getByRole("combobox", { name: "Search, or go to" }).fill(text);
    await this.page.keyboard.press("Enter");
  }

  async expectSelected(path) {
    await expect(this.selected).toHaveAttribute("data-path", path);
    await expect(this.selected).toBeInViewport({ ratio: 0.9 });
  }

  /** The middle of a byte's digits. */
  async pointOf(offset, columns = 16) {
    const label = (offset - (offset % columns)).toString(16).toUpperCase().padStart(8, "0");
    const row = this.page.locator(".side .hex-row", { has: this.page.getByText(label, { exact: true }) });
    // A pane that has just appeared draws its rows again once it knows its width.
    await expect(row.locator(".digits")).toHaveText(new RegExp(`^(\\s*[\\dA-F]{2}){1,${columns}}\\s*$`));
    let box;
    await expect.poll(async () => (box = await row.locator(".digits").boundingBox())).not.toBeNull();
    const { x, y, height } = box;
    const { width } = await this.page.locator(".side .hex-marks .digits").boundingBox();
    return [x + (((offset % columns) + 0.5) * width) / columns, y + height / 2];
  }

  /** The digits that a kind of mark covers on the screen, found by geometry alone. */
  marked(kind, within = ".side") {
    return this.page.locator(`${within} .hex`).evaluate((grid, name) => {
      const pane = grid.getBoundingClientRect();
      const marks = [...grid.querySelectorAll(`.digits .mark.${name}`)].map((mark) => mark.getBoundingClientRect());
      const covered = [];
      for (const run of grid.querySelectorAll(".digits > span")) {
        for (const { 0: digits, index } of run.textContent.matchAll(/\w\w/g)) {
          const range = new Range();
          range.setStart(run.firstChild, index);
          range.setEnd(run.firstChild, index + 2);
          const { left, right, top, bottom } = range.getBoundingClientRect();
          const holds = (box) => box.left <= left && right <= box.right && box.top <= top && bottom <= box.bottom;
          if (holds(pane) && marks.some(holds)) covered.push(digits);
        }
      }
      return covered.join(" ");
    }, kind);
  }

  async download(button = "Download decompressed") {
    const started = this.page.waitForEvent("download");
    await this.button(button).first().click();
    const download = await started;
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  async convert(form) {
    await this.button("Download in another form").click();
    await this.page.getByRole("button", { name: form }).click();
  }

  /** Opens a download in a fresh page, since Chromium drops downloads that follow each other too quickly in one. */
  async reopen({ name, bytes }) {
    await this.page.goto(this.page.url().split("#")[0]);
    await this.open({ name, mimeType: "application/octet-stream", buffer: bytes });
  }

  /** Holds back what the page sends to its workers, as if they were busy, until the returned function is called. */
  async stallWorkers() {
    const held = await this.page.evaluateHandle(() => {
      const post = Worker.prototype.postMessage;
      const messages = [];
      Worker.prototype.postMessage = function (message) {
        messages.push([this, message]);
      };
      return { post, messages };
    });
    return () =>
      held.evaluate(({ post, messages }) => {
        Worker.prototype.postMessage = post;
        for (const [worker, message] of messages) worker.postMessage(message, []);
      });
  }

  async copied(toast) {
    await expect(this.page.getByRole("status")).toContainText(toast);
    return this.page.evaluate(() => navigator.clipboard.readText());
  }
}

export const test = base.extend({
  site: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const site = await serve(join(root, "dist"), "/some/sub/path/");
      await use(site);
      site.close();
    },
    { scope: "worker" },
  ],

  /** Any error in the console, a breach of the security policy included, fails the test. */
  explorer: async ({ page, site }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await page.goto(site.url);
    await use(new Explorer(page));
    expect(errors).toEqual([]);
  },
});

export { expect };
