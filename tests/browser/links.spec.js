import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { Explorer, caseFile, expect, test } from "./explorer.js";

const FILE = caseFile("zws_marker.swf");
const HASH = createHash("sha256").update(readFileSync(FILE)).digest("hex");
const PATH = "movie/Tags/99/FrameLabel/Name";

test("a copied link asks for its file in a fresh context, then selects the field", async ({ explorer, browser, site }) => {
  await explorer.open(FILE);
  await explorer.goTo(PATH);
  await explorer.expectSelected(PATH);
  await explorer.button("Copy link").click();
  const link = await explorer.copied("Link copied");
  expect(link).toBe(`${site.url}#v=1&sha256=${HASH.slice(0, 16)}&path=${PATH}`);

  const colleague = new Explorer(await (await browser.newContext()).newPage());
  await colleague.page.goto(link);
  await expect(colleague.page.getByRole("main")).toContainText(`It points to ${PATH} in the file`);
  await colleague.open(FILE);
  await colleague.expectSelected(PATH);
  await colleague.page.context().close();
});

test("with another file, a link says so and offers the same path", async ({ explorer, page, site }) => {
  await page.goto(`${site.url}#v=1&sha256=${HASH}&path=${PATH}`);
  await explorer.open(caseFile("cws_plain.swf"));
  await expect(page.getByRole("alert")).toContainText("not the file that the link was made for");
  await expect(explorer.selected).toHaveCount(0);
  await explorer.button(`Go to ${PATH} here`).click();
  await explorer.expectSelected(PATH);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a link into a sample opens at once, with its range of bytes", async ({ explorer, page, site }) => {
  await page.goto("about:blank");
  await page.goto(`${site.url}#v=1&sha256=ef6210e2b5100f06&path=movie/Header/Signature&bytes=1-3`);
  await explorer.expectSelected("movie/Header/Signature");
  await expect.poll(() => explorer.marked("selected")).toBe("57 53 0D");
});

test("a damaged link says why it does not open", async ({ explorer, page, site }) => {
  await page.goto(`${site.url}#v=1&sha256=ef62`);
  await expect(page.getByRole("alert")).toContainText("cut short");
  await expect(explorer.button("Choose a file")).toBeVisible();
});

test("the address follows the selection, and Back and Forward work across files", async ({ explorer, page }) => {
  await explorer.open(FILE);
  for (const path of ["file/Version", "movie/FrameRate"]) {
    await explorer.row(path).click();
    await expect(page).toHaveURL(new RegExp(`&path=${path}$`));
  }
  await page.keyboard.press("ArrowDown");
  await expect(page).toHaveURL(/&path=movie\/FrameCount$/);
  await page.goBack();
  await explorer.expectSelected("file/Version");
  await page.goForward();
  await explorer.expectSelected("movie/FrameCount");

  await explorer.open(caseFile("cws_plain.swf"));
  await expect(page).toHaveURL(/#v=1&sha256=\w{16}$/);
  await page.goBack();
  await explorer.finished("zws_marker.swf");
  await explorer.expectSelected("movie/FrameCount");
  await page.goForward();
  await explorer.finished("cws_plain.swf");
});

test("Back and the title lead to the start screen, and Forward to the file again", async ({ explorer, page }) => {
  await page.getByRole("button", { name: "A movie in LZMA" }).click();
  await expect(page).toHaveURL(/#v=1&sha256=ef6210e2b5100f06$/);
  await page.goBack();
  await expect(explorer.button("Choose a file")).toBeVisible();
  await page.goForward();
  await explorer.finished("ball-lzma.swf");
  await explorer.button("Packlens").click();
  await expect(explorer.button("Choose a file")).toBeVisible();
});

test("a byte deep inside a long field is in the link too", async ({ explorer, page }) => {
  await explorer.open(FILE);
  await explorer.goTo("0x400");
  await expect(explorer.status).toContainText("caret at 0x400");
  await expect(page).toHaveURL(/&path=file\/LzmaData&bytes=1024-1024$/);
  await page.reload();
  await explorer.open(FILE);
  await expect(explorer.status).toContainText("caret at 0x400");
});
