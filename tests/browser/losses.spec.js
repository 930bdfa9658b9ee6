// Whatever the user does, and however fast, the page neither loses nor hides anything.

import { readFileSync } from "node:fs";
import { caseFile, expect, generated, storedEntries, test } from "./explorer.js";
import { movie, tag, text, u16, u32, upload } from "./swf.js";

const numbers = (count) => Array.from({ length: count }, (_, number) => number);
const binaryData = (id, bytes) => tag(87, u16(id), u32(0), bytes);

/** Presses keys within one task, so that the page cannot draw between them. */
function pressAtOnce(locator, keys) {
  return locator.evaluate((element, all) => {
    for (const key of all) element.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));
  }, keys);
}

const scrollToEnd = (page) => page.locator(".pane-view .scroller").dispatchEvent("wheel", { deltaY: 1e6 });

test("the converter shows its remarks as notes", async ({ explorer, page }) => {
  await explorer.open(caseFile("cws_cut.swf"));
  await explorer.convert("Download as ZWS");
  await expect(page.getByRole("dialog").getByRole("note").filter({ hasText: "damaged" })).toBeInViewport();
});

test("narrowing the strings after scrolling far down shows what is left", async ({ explorer, page }) => {
  await explorer.open(movie("labels.swf", 8, Buffer.concat(numbers(500).map((number) => tag(43, text(`label ${number}.`))))));
  await explorer.button("Strings").click();
  await expect(page.getByRole("option").first()).toContainText("label 0.");
  await scrollToEnd(page);
  await expect(page.getByRole("option").last()).toContainText("label 499.");
  await page.getByRole("searchbox").fill("label 7.");
  await expect(page.getByRole("listbox", { name: "Strings" }).getByRole("option")).toHaveText([/label 7\./]);
});

test("narrowing the assets after scrolling far down shows what is left", async ({ explorer, page }) => {
  const blocks = numbers(500).map((number) => binaryData(number + 2, Buffer.from([1])));
  await explorer.open(movie("blocks.swf", 9, Buffer.concat([tag(21, u16(1), readFileSync(caseFile("brown.jpg"))), ...blocks])));
  await explorer.button("Assets").click();
  await expect(page.locator(".gallery img")).toBeVisible();
  await scrollToEnd(page);
  await expect(page.locator(".gallery button").last()).toHaveAttribute("title", "501");
  await page.getByRole("combobox", { name: "Show" }).selectOption("1 image");
  await expect(page.locator(".gallery img")).toBeInViewport();
});

test("a zip of everything is saved even if the user goes elsewhere", async ({ explorer, page }) => {
  await explorer.open(generated("graphics.swf"));
  await expect(explorer.button("Assets")).toBeVisible();
  const resume = await explorer.stallWorkers();
  await explorer.button("Save all as zip").click();
  await explorer.button("Sizes").click();
  await explorer.button("Packlens").click();
  await expect(explorer.button("Choose a file")).toBeVisible();
  const download = page.waitForEvent("download", { timeout: 15_000 });
  await resume();
  expect(storedEntries(readFileSync(await (await download).path())).has("images/6.png")).toBe(true);
  await expect(page.getByRole("alert")).toContainText("remarks.txt");
});

test("Unpack all can be stopped, and otherwise outlasts its table", async ({ explorer, page }) => {
  await explorer.choose([caseFile("plain.Pak"), caseFile("level.Pak")]);
  await expect(explorer.button("Unpack all")).toBeEnabled();
  const resume = await explorer.stallWorkers();
  await explorer.button("Unpack all").click();
  await explorer.button("Cancel").click();
  await explorer.button("Unpack all").click();
  await explorer.button("Packlens").click();
  const download = page.waitForEvent("download");
  await resume();
  expect([...storedEntries(readFileSync(await (await download).path())).keys()]).toEqual(["level.Pak", "plain.Pak"]);
  await expect(explorer.button("Cancel")).toHaveCount(0);
});

test("each copy starts while its click is being handled, as Safari requires", async ({ explorer, page }) => {
  await explorer.open(caseFile("zws_marker.swf"));
  await explorer.row("file/Signature").click();
  await explorer.expectSelected("file/Signature");
  await page.evaluate(() => {
    for (const method of ["write", "writeText"]) {
      const write = navigator.clipboard[method].bind(navigator.clipboard);
      navigator.clipboard[method] = (data) => (window.isInClick ? write(data) : Promise.reject(new DOMException("", "NotAllowedError")));
    }
  });
  const click = (name) =>
    page.getByRole("button", { name }).first().evaluate((button) => {
      window.isInClick = true;
      button.click();
      window.isInClick = false;
    });

  await click("Copy link");
  expect(await explorer.copied("Link copied")).toMatch(/path=file\/Signature$/);
  await click("Copy as hex");
  expect(await explorer.copied("Copied 3 bytes")).toBe("5A 57 53");
  await explorer.button("More ways to share").click();
  await click("Copy field as Markdown");
  expect(await explorer.copied("Field copied")).toContain("5A 57 53");

  const resume = await explorer.stallWorkers();
  await explorer.row("file/Version").click();
  await click("Copy link");
  await resume();
  expect(await explorer.copied("Link copied")).toMatch(/path=file\/Version$/);
});

test("keys that come before the page has drawn all count in the hex view", async ({ explorer, page }) => {
  await explorer.open(caseFile("zws_marker.swf"));
  await explorer.row("file/Signature").click();
  await explorer.expectSelected("file/Signature");
  await pressAtOnce(page.locator(".hex"), ["ArrowRight", "ArrowRight", "ArrowRight"]);
  await explorer.expectSelected("file/Version");
});

test("keys that come before the page has drawn all count in lists", async ({ explorer, page }) => {
  await explorer.open(movie("labels.swf", 8, Buffer.concat(numbers(9).map((number) => tag(43, text(`label ${number}`))))));
  await explorer.button("Strings").click();
  await expect(page.getByRole("listbox", { name: "Strings" }).getByRole("option")).toHaveCount(9);
  await pressAtOnce(page.getByRole("listbox", { name: "Strings" }), ["ArrowDown", "ArrowDown", "ArrowDown"]);
  await expect(explorer.inspector).toContainText("label 2");

  const box = page.getByRole("combobox", { name: "Search" });
  await box.fill("12");
  await expect(page.getByRole("listbox", { name: "Readings" })).toBeVisible();
  await pressAtOnce(box, ["ArrowDown", "ArrowDown", "Enter"]);
  await expect(page.getByText("for the text “12”")).toBeVisible();
});

test("the chosen text encoding applies to an embedded movie", async ({ explorer, page }) => {
  const label = tag(43, Buffer.from([0x93, 0xfa, 0x96, 0x7b, 0]));
  const inner = Buffer.from(readFileSync(caseFile("fws_plain.swf")));
  const embedded = Buffer.concat([inner.subarray(0, 21), label, tag(1), u16(0)]);
  embedded[3] = 5;
  embedded.writeUInt32LE(embedded.length, 4);
  await explorer.open(movie("outer.swf", 5, Buffer.concat([label, binaryData(1, embedded)])));
  await page.getByRole("combobox", { name: "Text encoding" }).selectOption("Shift_JIS");
  await page.getByRole("button", { name: /^Open 1/ }).click();
  await expect(page.locator('[data-path*="/Data/"][data-path$="/FrameLabel"]')).toContainText("日本");
  await expect(page).toHaveURL(/&encoding=Shift_JIS$/);
});

test.describe("a limit is named in the view that it touches", () => {
  const plain = upload("plain.bin", Buffer.alloc(100_000, 1));

  test("a picture's rows", async ({ explorer, page }) => {
    await explorer.open(plain);
    await explorer.button("Picture").click();
    await expect(page.getByLabel("Height")).toHaveAttribute("title", "From 1 to 2048");
    await page.evaluate(() => (location.hash += "&layout=8x5000x1,plane,indexed,0"));
    await expect(page.getByText("sides must have 1 to 2048 pixels")).toBeVisible();
  });

  test("a file inside a link", async ({ explorer, page }) => {
    await explorer.open(plain);
    await explorer.button("More ways to share").click();
    await expect(page.getByRole("button", { name: "over the limit of 48,000 bytes" })).toBeDisabled();
  });

  test("a query", async ({ explorer, page }) => {
    await explorer.open(plain);
    await page.getByRole("combobox", { name: "Search" }).fill("long text ".repeat(30));
    await expect(page.getByRole("listbox")).toContainText("the limit is 256");
  });

  test("the lists of a movie that is nested too deeply", async ({ explorer, page }) => {
    const nested = numbers(200).reduce((inner, id) => tag(39, u16(id + 1), u16(0), inner, u16(0)), tag(43, text("deep")));
    await explorer.open(movie("deep.swf", 8, Buffer.concat([tag(43, text("shallow")), nested])));
    await explorer.button("Strings").click();
    await expect(page.getByRole("note")).toContainText("This view may be incomplete");
  });
});
