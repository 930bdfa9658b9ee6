import { caseFile, expect, test } from "./explorer.js";

const MOVIE = caseFile("zws_marker.swf");
const focusedPane = (page) => page.locator(".pane:focus-within");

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

test("the start screen has its keys", async ({ explorer, page }) => {
  await expect(explorer.button("Choose a file")).toBeVisible();
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("Ctrl+O");
  await page.keyboard.press("Escape");
  const chooser = page.waitForEvent("filechooser");
  await page.keyboard.press("Control+o");
  await (await chooser).setFiles(MOVIE);
  await explorer.finished("zws_marker.swf");
});

test("Caps Lock does not stop Ctrl+C", async ({ explorer, page }) => {
  await explorer.open(MOVIE);
  await explorer.row("file/Signature").click();
  await explorer.expectSelected("file/Signature");
  await page.getByRole("tree").dispatchEvent("keydown", { key: "C", ctrlKey: true });
  expect(await explorer.copied("Copied 3 bytes")).toBe("5A 57 53");
});

test("F6 goes from pane to pane, as the list of keys says", async ({ explorer, page }) => {
  await explorer.open(MOVIE);
  await explorer.row("file/Version").click();
  await explorer.expectSelected("file/Version");
  for (const pane of ["Bytes", "Inspector", "Findings", "Fields"]) {
    await page.keyboard.press("F6");
    await expect(focusedPane(page)).toHaveAccessibleName(pane);
  }
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("F6Go to the next pane");
});

test("the focus stays on the page when its button goes", async ({ explorer, page }) => {
  await explorer.open(MOVIE);
  await explorer.goTo("movie/FrameSize/Xmax");
  await explorer.inspector.getByRole("button", { name: "FrameSize" }).press("Enter");
  await explorer.expectSelected("movie/FrameSize");
  await expect(focusedPane(page)).toHaveAccessibleName("Inspector");

  await explorer.button("Overview").press("Enter");
  await explorer.overview.getByRole("button", { name: "fps" }).press("Enter");
  await expect(page.getByRole("tree")).toBeFocused();

  await page.goto(`${page.url().split("#")[0]}#v=1&sha256=0123456789abcdef&path=movie/FrameCount`);
  await page.getByRole("button", { name: "Go to movie/FrameCount here" }).press("Enter");
  await explorer.expectSelected("movie/FrameCount");
  await expect(page.getByRole("tree")).toBeFocused();
});

test("the palette finds a command by its words, shows its key, and runs it", async ({ explorer, page }) => {
  await explorer.open(MOVIE);
  await page.keyboard.press("Control+k");
  await page.getByRole("combobox", { name: "Find a command" }).fill("PACKETS show");
  await expect(page.getByRole("dialog").getByRole("option")).toHaveText(["Show Packets3"]);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("listbox", { name: "Packets" })).toBeFocused();
  await page.keyboard.press("2");
  await expect(page.getByRole("tree")).toBeFocused();
});

test("keys alone say why a cut movie does not load, and copy a link to that", async ({ explorer, page }) => {
  await page.getByRole("button", { name: "A damaged file" }).press("Enter");
  await expect(explorer.overview).toContainText("cut short");
  await expect(page.locator(".finding").first()).toContainText("cut short");
  await page.keyboard.press("f");
  await expect(focusedPane(page)).toHaveAccessibleName("Findings");
  await page.keyboard.press("Enter");
  await expect(explorer.inspector).toContainText("Decoding stops here");
  await page.keyboard.press("l");
  expect(await explorer.copied("Link copied")).toContain("&packet=");
});

test("the palette reaches each button on the screen", async ({ explorer, page }) => {
  await page.getByRole("button", { name: "A damaged file" }).click();
  await expect(explorer.button("Show where")).toBeVisible();
  await page.keyboard.press("Control+k");
  await page.getByRole("combobox", { name: "Find a command" }).fill("show where");
  await page.keyboard.press("Enter");
  await expect(explorer.inspector).toContainText("Decoding stops here");
});
