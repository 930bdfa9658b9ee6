// A movie's frames, and the ways between them and its tags.

import { join } from "node:path";
import { root } from "../server.js";
import { caseFile, expect, test } from "./explorer.js";

const ball = join(root, "web/samples/ball-lzma.swf");
const shownFrame = (page) => page.locator(".frame");

async function openStage(explorer, number) {
  await explorer.open(ball);
  await explorer.button("Show the stage").click();
  await explorer.page.getByRole("spinbutton", { name: "Frame" }).fill(String(number));
  await expect(shownFrame(explorer.page)).toHaveAttribute("data-frame", String(number));
}

test("a click on the stage selects its shape, and lists the tag that placed it", async ({ explorer, page }) => {
  await openStage(explorer, 2);
  await page.locator(".frame use[data-object]").last().click();
  await expect(explorer.inspector.getByRole("heading", { level: 2 })).toContainText("DefineShape");
  await expect(page.locator(".frame .outline").first()).toBeVisible();

  await page.getByRole("region", { name: "Clicked object" }).getByRole("button", { name: /^placed at depth/ }).first().click();
  await expect(explorer.inspector.getByRole("heading", { level: 2 })).toContainText("PlaceObject");
  await expect(shownFrame(page)).toHaveAttribute("data-frame", "2");
});

test("a tag is shown in its own frame", async ({ explorer, page }) => {
  await explorer.open(ball);
  await explorer.goTo("movie/Tags/13");
  await expect(explorer.selected).toContainText(/PlaceObject.*frame 3/);
  await explorer.button("Show on the stage").click();
  await expect(shownFrame(page)).toHaveAttribute("data-frame", "3");
  await expect(page.locator(".frame .outline").first()).toBeVisible();
});

test("the timeline plays, and a link returns to where it was paused", async ({ explorer, page }) => {
  await openStage(explorer, 1);
  await explorer.button("Play").click();
  await expect(shownFrame(page)).not.toHaveAttribute("data-frame", "1");
  await explorer.button("Pause").click();
  const number = await page.getByRole("spinbutton", { name: "Frame" }).inputValue();
  await expect(page).toHaveURL(new RegExp(`&frame=${number}$`));

  const link = page.url();
  await page.goto("about:blank");
  await page.goto(link);
  await expect(shownFrame(page)).toHaveAttribute("data-frame", number);
});

test("a frame is saved as PNG and as SVG, in the size of the stage", async ({ explorer, page }) => {
  await openStage(explorer, 2);
  const [width, height] = (await page.locator(".easel p").first().textContent()).match(/\d+/g).map(Number);
  const png = await explorer.download("Save PNG");
  expect([png.name, png.bytes.readUInt32BE(16), png.bytes.readUInt32BE(20)]).toEqual(["ball-lzma.frame-2.png", width, height]);
  expect((await explorer.download("Save SVG")).bytes.toString()).toContain(`viewBox="0 0 ${width} ${height}"`);
});

test("a table has a thumbnail of each movie", async ({ explorer, page }) => {
  await explorer.choose([ball, caseFile("plain.Pak")]);
  await expect(page.locator("tbody .thumbnail.drawn")).toHaveCount(1);
});

test("the overview of a MochiCrypt loader leads to the game", async ({ explorer, page }) => {
  await explorer.open(caseFile("faults/encrypted/mochicrypt.swf"));
  const open = explorer.overview.getByRole("button", { name: /^Open .*movie\.swf/ });
  await expect(open).toBeInViewport();
  await open.click();
  await expect(page.locator(".description")).toContainText("140,092 bytes");
});
