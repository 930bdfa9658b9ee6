import { readFileSync } from "node:fs";
import { caseFile, expect, generated, sampleFile, test } from "./explorer.js";

const CWS = caseFile("cws_plain.swf");

test("a block's packet shows its codes, and a literal's steps narrow them to one", async ({ explorer, page }) => {
  await explorer.open(CWS);
  await explorer.button("Packets").click();
  const step = page.locator(".step");
  await expect(step).toContainText("Is this the last block?");
  const codes = explorer.inspector.getByRole("region", { name: "Literals and lengths" });
  await expect(codes).toContainText("entropy");
  await expect(codes.getByRole("row", { name: "end of block" }).getByRole("cell").nth(2)).toHaveText("1");

  await explorer.button("Next packet").click();
  await expect(step).toContainText("another bit is needed");
  await page.locator(".parts button").last().click();
  const first = readFileSync(caseFile("fws_plain.swf")).subarray(8, 9).toString("hex").toUpperCase();
  await expect(step.locator(".answer")).toContainText(`byte 0x${first}`);
  await expect(step.getByRole("row")).toHaveCount(1);

  await explorer.button("starts at packet 0").click();
  await expect(codes).toBeVisible();
});

test("a block's header is in the tree, with its bits", async ({ explorer }) => {
  await explorer.open(CWS);
  await explorer.goTo("file/ZlibStream/Blocks/0/BTYPE");
  await explorer.expectSelected("file/ZlibStream/Blocks/0/BTYPE");
  await expect(explorer.inspector).toContainText("dynamic codes");
  await expect(explorer.inspector).toContainText("0xA bits 5 to 6");
});

test("the treemap goes into a tag's parts, and back", async ({ explorer, page }) => {
  await explorer.open(CWS);
  await explorer.button("Sizes").click();
  await page.locator(".tile").first().click();
  await page.getByRole("button", { name: "Show the parts of this" }).click();
  await expect(page.getByRole("table", { name: "Sizes of parts by kind" })).toContainText("Header");
  await explorer.button("All tags").click();
  await expect(page.getByRole("table", { name: "Sizes of tags by kind" })).toContainText("End");
});

test("a bitmap has packets of its own, and a link leads to one", async ({ explorer, page }) => {
  const path = await explorer.openAtFirst(generated("graphics.swf"), "ZlibBitmapData");
  await explorer.button("Show how this is compressed").click();
  await expect(page.locator(".stream-name")).toContainText(path);
  await explorer.button("Next packet").click();
  await expect(page).toHaveURL(/stream=movie.*ZlibBitmapData/);
  await expect(page).toHaveURL(/packet=1/);

  const link = page.url();
  await explorer.goTo("movie/FrameCount");
  await page.goto(link);
  await expect(page.locator(".stream-name")).toContainText(path);
  await expect(explorer.inspector).toContainText("packet 1");
});

for (const [folder, name, field] of [
  ["archive/src/png", "grey.png", "Filter"],
  ["archive/src/xz", "two-blocks.xz", "Control"],
]) {
  test(`${name} has fields and packets`, async ({ explorer, page }) => {
    await explorer.openAtFirst(sampleFile(folder, name), field);
    await explorer.button("Packets").click();
    await page.getByRole("listbox", { name: "Packets" }).getByRole("option", { name: /literal|match/ }).first().click();
    await expect(page.locator(".step")).toBeVisible();
  });
}
