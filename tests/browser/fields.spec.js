import { caseFile, expect, test } from "./explorer.js";

test.beforeEach(({ explorer }) => explorer.open(caseFile("zws_marker.swf")));

test("a field lights up its bytes, in the right space", async ({ explorer }) => {
  await explorer.row("file/LzmaProperties").click();
  await expect.poll(() => explorer.marked("selected")).toBe("5D 00 00 20 00");

  await explorer.row("movie/Tags/4/ShowFrame").click();
  await expect(explorer.button("Decompressed movie")).toHaveAttribute("aria-pressed", "true");
  await expect.poll(() => explorer.marked("selected")).toBe("40 00");
  await expect(explorer.status).toHaveText("movie 0x1B57 – 0x1B58 · 2 bytes");
});

test("a byte reveals its field, with a grid of its bits", async ({ explorer, page }) => {
  await explorer.button("Decompressed movie").click();
  await expect(page.locator(".hex-row").first()).toContainText("FWS");
  await page.mouse.click(...(await explorer.pointOf(0x0b)));
  await explorer.expectSelected("movie/FrameSize/Xmax");
  await expect(explorer.inspector).toContainText("SB[15]");
  await expect(explorer.inspector).toContainText("550 px");
  await expect(explorer.inspector).toContainText("0xA bit 4 to 0xC bit 2");
  await expect(explorer.inspector.getByRole("navigation")).toHaveText("movie/FrameSize/Xmax");
  await expect(page.locator(".bit-grid mark")).toHaveText([...(11000).toString(2).padStart(15, "0")]);
});

test("hover links rows and bytes both ways", async ({ explorer, page }) => {
  await explorer.button("File").click();
  await explorer.row("file/Signature").hover();
  await expect.poll(() => explorer.marked("hovered")).toBe("5A 57 53");
  await page.mouse.move(...(await explorer.pointOf(9)));
  await expect(explorer.row("file/CompressedLength")).toHaveClass(/hovered/);
});

test("the LZMA properties are worked out for this file", async ({ explorer }) => {
  await explorer.row("file/LzmaProperties/Properties").click();
  for (const text of ["93 = 3 + 9 × (0 + 5 × 2)", "top 3 bits", "4 position states", "7,990 probabilities", "2,097,152"]) {
    await expect(explorer.inspector).toContainText(text);
  }
  await explorer.open(caseFile("zws_lc1_lp3_pb1.swf"));
  await explorer.row("file/LzmaProperties/Properties/lp").click();
  await expect(explorer.inspector).toContainText("73 = 1 + 9 × (3 + 5 × 1)");
  await explorer.open(caseFile("zws_dictionary_0.swf"));
  await explorer.row("file/LzmaProperties/DictionarySize").click();
  await expect(explorer.inspector).toContainText("Declared0 bytesEffective4,096 bytes");
});

test("dragged bytes are copied as hex", async ({ explorer, page }) => {
  await explorer.button("File").click();
  await page.mouse.move(...(await explorer.pointOf(0x0e)));
  await page.mouse.down();
  await page.mouse.move(...(await explorer.pointOf(0x12)), { steps: 3 });
  await page.mouse.up();
  await expect.poll(() => explorer.marked("selected")).toBe("00 20 00 00 3B");
  await page.keyboard.press("Control+c");
  expect(await explorer.copied("Copied 5 bytes")).toBe("00 20 00 00 3B");
});

test("a drag that rests below the bytes keeps scrolling", async ({ explorer, page }) => {
  await explorer.button("File").click();
  await page.mouse.move(...(await explorer.pointOf(0x20)));
  await page.mouse.down();
  await page.mouse.move(700, 895);
  await expect(explorer.status).toContainText("0x20 – 0xA37");
});

test("go-to offers each reading of an offset, and says when there is none", async ({ explorer, page }) => {
  await explorer.button("File").click();
  await page.keyboard.press("Control+g");
  await page.keyboard.type("10");
  await expect(page.getByRole("listbox").getByRole("option")).toContainText([/10 = 0xA/, /0x10 = 16/, /the bytes 10/]);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await explorer.expectSelected("file/LzmaProperties/DictionarySize");

  await page.getByRole("combobox", { name: "Search" }).fill("$FFFFF");
  await expect(page.getByRole("listbox")).toContainText("past the end");
  await explorer.goTo("movie/Tags/100/Nothing");
  await expect(page.getByRole("alert")).toContainText("The nearest is movie/Tags/100/ShowFrame");
});

test("the tree and the bytes work by keyboard", async ({ explorer, page }) => {
  const after = async (keys, path) => {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
    await explorer.expectSelected(path);
  };
  await expect(explorer.row("movie")).toBeVisible();
  await after("ArrowDown ArrowDown ArrowDown", "file/Version");
  await after("End", "movie/Tags/123/End");
  await page.keyboard.press("ArrowRight");
  await expect(explorer.selected).toHaveAttribute("aria-expanded", "true");
  await after("ArrowRight", "movie/Tags/123/End/Header");
  await after("ArrowLeft", "movie/Tags/123/End");
  await after("Home", "file");

  await page.locator(".hex").focus();
  await after("ArrowRight ArrowRight ArrowRight", "file/Version");
  await after("Shift+ArrowDown", "file/Version");
  await expect(explorer.status).toHaveText("file 0x3 – 0x13 · 17 bytes");
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("go to an offset");
});

test("panes resize, and a narrow window still shows all", async ({ explorer, page }) => {
  const tree = page.getByRole("tree");
  const { x, y } = await page.getByRole("separator", { name: "Resize the view" }).boundingBox();
  await page.mouse.move(x + 1, y + 50);
  await page.mouse.down();
  await page.mouse.move(600, y + 50);
  await page.mouse.up();
  expect((await tree.boundingBox()).width).toBeCloseTo(600, -1);

  await page.setViewportSize({ width: 375, height: 740 });
  await explorer.goTo("movie/Tags/4");
  await explorer.expectSelected("movie/Tags/4/ShowFrame");
  await explorer.button("Bytes").click();
  await expect.poll(() => explorer.marked("selected")).toBe("40 00");
  await expect(explorer.button("Download decompressed")).toBeInViewport({ ratio: 1 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
});
