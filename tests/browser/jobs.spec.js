import { readFileSync } from "node:fs";
import { caseFile, expect, generated, test } from "./explorer.js";

const INNER = readFileSync(caseFile("wrapped/the-movie-inside.swf"));

test("a preservationist finds the URLs, reads a script and saves the art", async ({ explorer, page }) => {
  await explorer.open(generated("actions.swf"));
  await explorer.button("List all").click();
  await expect(page.locator(".strings mark")).toHaveText(["http://example.com/"]);
  await expect(page.locator("a[href]")).toHaveCount(0);
  await page.getByRole("listbox", { name: "Strings" }).press("ArrowDown");
  await expect(explorer.inspector).toContainText("UrlString");
  await explorer.button("frame 1").click();
  await expect(page.getByRole("listbox", { name: "Disassembly" }).getByRole("option", { selected: true })).toContainText("GetURL");
  await explorer.button("Copy listing").click();
  expect(await explorer.copied("Listing copied")).toContain("http://example.com/");

  await explorer.open(generated("graphics.swf"));
  await explorer.button("8 images").click();
  await explorer.button("8").click();
  await expect(explorer.inspector.getByRole("img", { name: "8" })).toHaveJSProperty("naturalWidth", 3);
  expect((await explorer.download("Save image")).name).toBe("8.png");
  const zip = await explorer.download("Save all as zip");
  for (const name of ["images/6.png", "shapes/13.svg", "remarks.txt"]) expect(zip.bytes.includes(name)).toBe(true);

  await explorer.goTo("id 10");
  await page.getByRole("option").first().click();
  await page.getByRole("region", { name: "Used by" }).getByRole("button").click();
  await explorer.expectSelected("movie/Tags/14/DefineScalingGrid/CharacterId");

  await explorer.open(generated("media.swf"));
  await explorer.goTo("movie/Tags/2");
  await expect.poll(() => page.locator("audio").evaluate((audio) => audio.duration)).toBeCloseTo(4 / 11025, 5);
});

test("an analyst finds the payload, opens it, links into it and comes back", async ({ explorer, page }) => {
  const hidden = Buffer.concat([Buffer.alloc(77, 1), INNER.map((byte) => byte ^ 0x5a)]);
  await explorer.open({ name: "sample", mimeType: "application/octet-stream", buffer: hidden });
  await expect(page.getByRole("region", { name: "Files inside" })).toContainText("under XOR 0x5A");
  expect((await explorer.download("Save")).bytes).toEqual(INNER);
  await explorer.goTo("RUN72 WALK32");
  await page.getByRole("option").filter({ hasText: "FrameLabel" }).first().click();
  await explorer.finished("1-movie.swf");
  await expect(page).toHaveURL(/&path=file\/Data\/77\/movie\/Tags\/3\/FrameLabel\/Name&bytes=/);

  const link = page.url();
  await explorer.button("← sample").click();
  await explorer.finished("sample");
  await page.goBack();
  await explorer.expectSelected("file/Data/77/movie/Tags/3/FrameLabel/Name");

  const tab = await page.context().newPage();
  await tab.goto(link);
  await expect(tab.getByRole("treeitem", { selected: true })).toContainText("run72 walk32");
});

test("a player's developer reports a fault, and repairs the file", async ({ explorer, page }) => {
  await explorer.open(caseFile("zws_length_small.swf"));
  await explorer.findings.locator(".finding").click();
  const share = async (item, toast) => {
    await explorer.button("More ways to share").click();
    await page.getByRole("button", { name: item }).click();
    return explorer.copied(toast);
  };
  const declared = readFileSync(caseFile("zws_length_small.swf")).readUInt32LE(4);
  const markdown = await share("Copy field as Markdown", "Field copied");
  expect(markdown).toMatch(new RegExp(`SHA-256 +\\w{64}\nField +file/FileLength\n[^]*Value +${declared}\n[^]*Finding +warning`));
  await share("Copy field as JSON", "Field copied");
  await expect.poll(() => explorer.copied("Field copied")).toMatch(/^\{/);
  expect(JSON.parse(await explorer.copied("Field copied"))).toMatchObject({ path: "file/FileLength", bits: [[32, 64]], value: declared });

  const repaired = await explorer.download("Download repaired");
  expect([repaired.name, repaired.bytes]).toEqual(["zws_length_small.repaired.swf", readFileSync(caseFile("fws_plain.swf"))]);
  await expect(page.getByRole("alert")).toContainText("FileLength was");

  const link = await share("Copy link with the file inside", "Whoever has this link has the file");
  await page.goto("about:blank");
  await page.goto(link);
  await explorer.expectSelected("file/FileLength");
});
