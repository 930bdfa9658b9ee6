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
  await expect(page).toHaveURL(/&path=movie\/Tags\/2\/DefineBinaryData\/Data&bytes=1024-1024$/);
  await page.reload();
  await explorer.open(FILE);
  await expect(explorer.status).toContainText("caret at 0x400");
});

const LINK = `#v=1&sha256=${HASH.slice(0, 16)}&path=${PATH}`;

test("a link without a field is checked too, and stays in the address", async ({ explorer, page, site }) => {
  const link = `${site.url}#v=1&sha256=${HASH.slice(0, 16)}`;
  await page.goto(link);
  await explorer.open(caseFile("cws_plain.swf"));
  await expect(page.getByRole("alert")).toContainText("not the file");
  await expect(page).toHaveURL(link);
});

test("a link outlasts a key in the wrong file", async ({ explorer, page, site }) => {
  await page.goto(site.url + LINK);
  await explorer.open(caseFile("cws_plain.swf"));
  await page.getByRole("tree").press("ArrowDown");
  await explorer.expectSelected("file");
  await explorer.open(FILE);
  await explorer.expectSelected(PATH);
});

test("a link finds its file among several, or says that none is", async ({ explorer, page, site }) => {
  await page.goto(site.url + LINK);
  await explorer.choose([caseFile("cws_plain.swf"), caseFile("plain.Pak")]);
  await expect(page.getByRole("alert")).toContainText("not the file");
  await explorer.choose([caseFile("cws_plain.swf"), FILE]);
  await explorer.expectSelected(PATH);
  await expect(page).toHaveURL(site.url + LINK);
});

test("the screen that asks for a link's file leads to the start screen, and Back to the link", async ({ explorer, page, site }) => {
  await page.goto(site.url + LINK);
  await explorer.button("Go to the start screen").click();
  await expect(page.getByText("Or try a sample")).toBeVisible();
  await expect(page).toHaveURL(site.url);
  await page.goBack();
  await expect(page.getByText("This link needs its file")).toBeVisible();
});

const WITH_FILE = `${LINK}&file=${readFileSync(FILE).toString("base64url")}`;

test("a file that came inside a link is still there after a click and a reload", async ({ explorer, page, site }) => {
  await page.goto(site.url + WITH_FILE);
  await explorer.expectSelected(PATH);
  await explorer.goTo("movie/FrameRate");
  await expect(page).toHaveURL(/path=movie\/FrameRate/);
  await page.reload();
  await explorer.expectSelected("movie/FrameRate");
});

test("a link whose file was cut blames the link, and accepts the user's copy", async ({ explorer, page, site }) => {
  await page.goto(site.url + WITH_FILE.slice(0, 2000));
  await expect(page.getByRole("alert")).toContainText("This link was cut short");
  await expect(explorer.findings).toHaveCount(0);
  await explorer.open(FILE);
  await explorer.expectSelected(PATH);
});

test("a link with numbers beyond JavaScript's says that there is no such packet", async ({ explorer, page, site }) => {
  await explorer.open(FILE);
  await page.goto(`${site.url}#v=1&sha256=${HASH}&packet=18446744073709551615`);
  await expect(page.getByRole("alert")).toContainText("There is no such packet");
});
