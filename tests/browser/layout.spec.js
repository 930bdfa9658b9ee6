// The first screen, one selection in every view, and room for what is wide.

import { readFileSync } from "node:fs";
import { caseFile, expect, generated, test } from "./explorer.js";
import { tag, text, u16, u32 } from "./swf.js";

test.use({ viewport: { width: 1280, height: 800 } });

const COUNT = 200;
const LAST = COUNT - 1;

const item = (_, number) => {
  const operands = Buffer.concat([text(`page${number}.html`), text("")]);
  const script = tag(12, Buffer.from([0x83]), u16(operands.length), operands, Buffer.from([0]));
  return Buffer.concat([tag(87, u16(number + 1), u32(0), Buffer.from("data")), script, tag(1)]);
};

/** A movie with more assets, scripts and strings than a screen has room for. */
function longMovie() {
  const body = Buffer.concat([Buffer.from([0]), u16(256), u16(COUNT), ...Array.from({ length: COUNT }, item), u16(0)]);
  return { name: "long.swf", mimeType: "application/octet-stream", buffer: Buffer.concat([Buffer.from("FWS\x07"), u32(body.length + 8), body]) };
}

test("a movie opens on what it is, where its bytes go, and its decompressed data", async ({ explorer, page }) => {
  await explorer.open(caseFile("zws_marker.swf"));
  for (const words of ["This file is whole", "by kind of tag", "93 = 3 + 9 × (0 + 5 × 2)"]) {
    await expect(explorer.overview.getByText(words)).toBeInViewport({ ratio: 1 });
  }
  await expect(page.locator(".hex-row .characters").first()).toContainText("FWS");
  await expect(explorer.row("file")).toBeInViewport();
  await explorer.overview.getByRole("region", { name: "Where the bytes go" }).getByRole("button").first().click();
  await expect(page.getByRole("combobox", { name: "Which tags to show" })).not.toHaveValue("");
});

test("a file of an unknown kind is shown calmly, with its text and what is inside", async ({ explorer, page }) => {
  const buffer = Buffer.concat([Buffer.from("Level one: the forest\0"), readFileSync(caseFile("plain.Pak")), Buffer.alloc(50)]);
  await explorer.open({ name: "dump", mimeType: "application/octet-stream", buffer });
  await expect(explorer.overview).toContainText(/Plain data.*Entropy.*1 file inside.*Level one: the forest/);
  await expect(page.locator(".error, .damaged")).toHaveCount(0);
});

test("Packets opens on the packet that a link across the stream has named", async ({ explorer }) => {
  for (const name of ["zws_marker.swf", "cws_plain.swf"]) {
    await explorer.open(caseFile(name));
    await explorer.goTo("movie/Tags/3");
    const across = explorer.inspector.getByRole("region", { name: "Across the stream" });
    const [number] = (await across.getByRole("button", { name: "number" }).textContent()).match(/[\d,]+/);
    await across.getByRole("button", { name: "0x" }).click();
    await explorer.button("Packets").click();
    await expect(explorer.inspector.locator(".type")).toHaveText(`packet ${number}`);
  }
});

test("the selection stays in sight when its pane shrinks", async ({ explorer, page }) => {
  await explorer.open(longMovie());
  await explorer.goTo("movie/Tags/300");
  await page.keyboard.press("PageDown");
  await expect(explorer.selected).not.toHaveAttribute("data-path", /300/);
  await page.setViewportSize({ width: 1280, height: 600 });
  await expect(explorer.selected).toBeInViewport({ ratio: 0.9 });
});

test("Scripts, Strings and Assets scroll to the selection", async ({ explorer, page }) => {
  await explorer.open(longMovie());
  await explorer.goTo(`movie/Tags/${3 * LAST + 1}/DoAction/Actions/0`);
  for (const [view, words] of [["Scripts", `${COUNT}`], ["Strings", `page${LAST}.html`]]) {
    await explorer.button(view).click();
    const chosen = page.getByRole("listbox", { name: view }).getByRole("option", { selected: true });
    await expect(chosen).toContainText(words);
    await expect(chosen).toBeInViewport({ ratio: 0.9 });
  }
  await explorer.goTo(`movie/Tags/${3 * LAST}`);
  await explorer.button("Assets").click();
  await expect(page.locator(".gallery [aria-pressed=true]")).toBeInViewport({ ratio: 0.9 });
});

test("the inspector returns to its top for another field", async ({ explorer, page }) => {
  await page.setViewportSize({ width: 1280, height: 520 });
  await explorer.open(caseFile("zws_marker.swf"));
  await explorer.row("file/LzmaProperties").click();
  await explorer.inspector.getByText("How it works").scrollIntoViewIfNeeded();
  await expect(explorer.inspector.locator(".path")).not.toBeInViewport();
  await explorer.row("file/LzmaProperties/Properties").click();
  await expect(explorer.inspector.locator(".path")).toBeInViewport();
});

test("results are as they were after a visit to an embedded file", async ({ explorer, page }) => {
  await explorer.open(caseFile("wrapped/loader.swf"));
  await explorer.goTo("FrameRate");
  const results = page.getByRole("listbox", { name: "Results" }).getByRole("option");
  await expect(results).toHaveCount(2);
  await results.last().click();
  await page.locator(".back").click();
  await expect(results).toHaveCount(2);
  await expect(results.last()).toHaveAttribute("aria-selected", "true");
});

test("the readings that have results come first", async ({ explorer, page }) => {
  await explorer.open(generated("timeline.swf"));
  await page.getByRole("combobox", { name: "Search, or go to" }).fill("DefineSprite");
  await expect(page.getByRole("listbox", { name: "Readings" }).getByRole("option")).toHaveText([/fields named DefineSprite\d+ result/]);

  await explorer.open(generated("timeline.swf"));
  await explorer.goTo("DefineSprite");
  await expect(page.locator(".list-tools").first()).toContainText(/[1-9]\d* results? for fields named DefineSprite/);
});

const areCut = (elements) => elements.filter((element) => element.scrollWidth > element.clientWidth + 1).map((element) => element.textContent);

test("Sizes cuts no name, and nothing prints over anything else", async ({ explorer, page }) => {
  await explorer.open(generated("graphics.swf"));
  await explorer.button("Sizes").click();
  await expect(page.locator(".tile").first()).toBeVisible();
  expect(await page.locator(".shares th, .shares .link").evaluateAll(areCut)).toEqual([]);

  await page.getByRole("button", { name: "Packlens" }).click();
  await page.getByRole("button", { name: "A movie in LZMA" }).click();
  await explorer.button("Sizes").click();
  await explorer.button("Compressed").click();
  await explorer.button("Packets").click();
  await explorer.button("Both").click();
  await expect(page.locator(".both")).toBeVisible();
  expect(await page.locator(".packet > span").evaluateAll(areCut)).toEqual([]);
});

test("packing 16 MiB shows its progress, and can be cancelled", async ({ explorer, page }) => {
  const buffer = Buffer.alloc(16 << 20, "a few words, and then a few more words, ");
  await explorer.open({ name: "big.raw", mimeType: "application/octet-stream", buffer });
  await explorer.button("Pack as .Pak").click();
  const progress = page.getByRole("dialog").getByRole("progressbar");
  await expect.poll(() => progress.evaluate((bar) => bar.value > 0 && bar.value < 0.5)).toBe(true);
  await page.getByRole("dialog").getByRole("button", { name: "Cancel" }).click();
  await explorer.goTo("0x100000");
  await expect(explorer.status).toContainText("caret at 0x100000");
});
