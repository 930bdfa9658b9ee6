import { resolve } from "node:path";
import { root } from "../server.js";
import { expect, generated, test } from "./explorer.js";
import { movie } from "./swf.js";

test("an instruction reads as a line, and leads to what it names", async ({ explorer }) => {
  await explorer.open(generated("abc.swf"));
  await explorer.goTo("movie/Tags/1/ABCData/method_body/0/code/70");
  await expect(explorer.selected).toContainText("callpropvoidflash.net::navigateToURL, 2");
  const name = "movie/Tags/1/DoABC/ABCData/cpool_info/multiname/1";
  await explorer.button(name).click();
  await explorer.expectSelected(name);
});

test("a bitmap's pixels open as a space of their own", async ({ explorer, page }) => {
  const field = "movie/Tags/7/DefineBitsLossless/ZlibBitmapData";
  await explorer.open(generated("graphics.swf"));
  await explorer.goTo(field);
  await page.keyboard.press("ArrowRight");
  await explorer.row(`${field}/ColorTableRGB`).click();
  await expect(explorer.button("Pixels")).toHaveAttribute("aria-pressed", "true");
  await expect.poll(() => explorer.marked("selected")).toBe("09 08 07 06 05 04");
  await page.mouse.click(...(await explorer.pointOf(11)));
  await explorer.expectSelected(`${field}/ColormapPixelData/1`);
});

test("the tags can be filtered by kind, and say their frame", async ({ explorer, page }) => {
  await page.getByRole("button", { name: "A movie in LZMA" }).click();
  const filter = page.getByRole("combobox", { name: "Which tags to show" });
  await filter.selectOption({ label: "FrameLabel (2)" });
  await expect(page.locator('[data-path^="movie/Tags/"]')).toHaveText([/“fall”frame 1/, /“rise”frame 25/]);
  await explorer.goTo("movie/Tags/2");
  await explorer.expectSelected("movie/Tags/2/SetBackgroundColor");
  await expect(filter).toHaveValue("");
});

test("a jump into an action is a finding, and the hidden code can be read", async ({ explorer }) => {
  const jump = "movie/Tags/0/DoAction/Actions/0";
  await explorer.open(movie("hidden.swf", 7, [0x0c, 0x03, 0x99, 2, 0, 4, 0, 0x96, 3, 0, 0, 0x26, 0, 0]));
  await explorer.findings.getByRole("button", { name: "in the middle of an instruction" }).click();
  await explorer.expectSelected(`${jump}/BranchOffset`);
  await explorer.row(`${jump}/HiddenCode`).dblclick();
  await explorer.row(`${jump}/HiddenCode/Actions`).dblclick();
  await explorer.row(`${jump}/HiddenCode/Actions/0`).click();
  await expect(explorer.selected).toContainText("Trace");
  await expect.poll(() => explorer.marked("selected")).toBe("26");
});

test("an old movie's encoding can be chosen, and the link keeps it", async ({ explorer, page }) => {
  const file = movie("old.swf", 5, [0xc5, 0x0a, 0x93, 0xfa, 0x96, 0x7b, 0]);
  const picker = page.getByRole("combobox", { name: "Text encoding" });
  await explorer.open(file);
  await explorer.row("movie/Tags/0/FrameLabel").click();
  await picker.selectOption("Shift_JIS");
  await expect(explorer.inspector).toContainText("日本");
  await expect(page).toHaveURL(/&encoding=Shift_JIS$/);

  await page.reload();
  await explorer.open(file);
  await expect(explorer.selected).toContainText("日本");
  await expect(picker).toHaveValue("Shift_JIS");
});

test("the reference pages open over the page", async ({ explorer, page }) => {
  for (const [name, text] of [["SWF", "twips"], ["ZWS", "end marker"], ["LZMA", "range coder"]]) {
    await explorer.button(name).click();
    await expect(page.getByRole("dialog")).toContainText(text);
    await page.keyboard.press("Escape");
  }
});

for (const [name, path] of [
  ["visual--definefont4.swf", "movie/Tags/8/DoABC/ABCData/method_body/2000/code/2"],
  ["avm2--textfield_input_events.swf", "movie/Tags/4/DefineFont3/GlyphShapeTable/2000/ShapeRecords/1"],
]) {
  test(`a link opens deep inside the largest of its kind in the corpus: ${name}`, async ({ explorer, page }) => {
    const corpus = process.env.PACKLENS_CORPUS;
    if (!corpus) console.warn("*** SKIPPED: PACKLENS_CORPUS is not set, so no real file was tested ***");
    test.skip(!corpus);
    const file = resolve(root, corpus, "swf", name);
    await explorer.open(file);
    await explorer.goTo(path);
    await expect(page).toHaveURL(new RegExp(`${path}$`));
    await page.reload();
    await explorer.open(file);
    await explorer.expectSelected(path);
    await expect.poll(() => explorer.marked("selected")).not.toBe("");
  });
}
