import { readFileSync } from "node:fs";
import { caseFile, expect, test } from "./explorer.js";

const ZWS = caseFile("zws_marker.swf");
const MOVIE = readFileSync(caseFile("fws_plain.swf"));

const spaced = (bytes) => bytes.toString("hex").toUpperCase().match(/../g).join(" ");
const fact = (explorer, name) => explorer.inspector.locator(`dt:text-is("${name}") + dd`).first();
const numbers = async (locator) => (await locator.textContent()).replaceAll(",", "").match(/0x\w+|[\d.]+/g).map(Number);

async function firstMatch(explorer, page) {
  await explorer.button("Packets").click();
  await page.getByRole("option").filter({ hasText: "match" }).first().dispatchEvent("click");
  await expect(explorer.inspector.getByRole("heading", { level: 2 })).toContainText("match");
}

test("a match shows its source and its destination, and a byte shows its packet", async ({ explorer, page }) => {
  await explorer.open(ZWS);
  await firstMatch(explorer, page);
  const [start, last] = await numbers(fact(explorer, "Output"));
  const [source] = await numbers(fact(explorer, "Copies"));
  const copied = spaced(MOVIE.subarray(start, last + 1));
  expect(source).toBeLessThan(start);
  await expect.poll(() => explorer.marked("selected")).toBe(copied);
  await expect.poll(() => explorer.marked("source", ".source-rows")).toBe(copied);
  await expect(page.locator(".ribbon .chosen")).toHaveCount(1);

  await page.mouse.click(...(await explorer.pointOf(8)));
  await expect(page.getByRole("option", { selected: true })).toHaveId("packet-0");
  await expect(fact(explorer, "Match byte")).toContainText("none");
  await explorer.button("Fields").first().click();
  await explorer.expectSelected("movie/FrameSize/Nbits");
});

test("the range decoder steps forwards and back, and a link returns to the step", async ({ explorer, page }) => {
  await explorer.open(ZWS);
  await explorer.button("Packets").click();
  const step = page.locator(".step");
  // At first the range is full and p is one half.
  await expect(step).toContainText(/range0xFFFFFFFF0x7FFFFC00.*bound0x7FFFFC00.*1,024 \(50.0%\)1,056/);
  for (let bit = 0; bit < 9; bit++) await explorer.button("Next bit").click();
  await expect(step).toContainText(`byte 0x${spaced(readFileSync(ZWS).subarray(22, 23))} at 0x16 came into the code`);
  await expect(step).toContainText("isMatch[0][1]");
  await explorer.button("Previous bit").click();
  await expect(step).toContainText(`the byte 0x${spaced(MOVIE.subarray(8, 9))}`);

  await expect(page).toHaveURL(/&packet=0&step=8$/);
  await page.reload();
  await expect(page.getByText("packet 0 of the file")).toBeVisible();
  await explorer.open(ZWS);
  await expect(step).toContainText("Bit 8 of the byte's 8");
  await page.evaluate(() => (location.hash = location.hash.replace("packet=0", "packet=999999")));
  await expect(page.getByRole("alert")).toContainText("There is no such packet");
});

test("a Bytekiller token shows its bits and the register", async ({ explorer, page }) => {
  await explorer.open(caseFile("plain.Pak"));
  await firstMatch(explorer, page);
  await expect(page.locator(".ribbon")).toContainText("read backwards");
  const [cost] = await numbers(fact(explorer, "Cost"));
  await expect(page.locator(".parts button")).toHaveCount(cost);
  await page.keyboard.press("ArrowRight");
  await expect(page.locator(".parts button").nth(1)).toHaveAttribute("aria-pressed", "true");
  const before = page.locator(".register dd").first();
  const after = page.locator(".register dd").last();
  expect(parseInt(await after.textContent(), 2)).toBe(parseInt(await before.textContent(), 2) >>> 1);
});

test("a field leads to its part of the file, and that part back to the field", async ({ explorer, page }) => {
  await explorer.open(ZWS);
  await explorer.goTo("movie/FrameSize");
  await expect(explorer.inspector).toContainText("The position is approximate");
  await explorer.button("Both").click();
  const [start, last] = await numbers(fact(explorer, "In file"));
  await expect.poll(() => explorer.marked("mapped", ".side:first-child")).toBe(spaced(readFileSync(ZWS).subarray(start, last + 1)));

  await fact(explorer, "In file").getByRole("button").click();
  await expect(fact(explorer, "Output")).toContainText("0x8 –");
  await expect.poll(() => explorer.marked("mapped", ".side:last-child")).toContain(spaced(MOVIE.subarray(8, 17)));
  await expect(page.locator(".hex")).toHaveCount(2);
});

test("the treemap leads to a tag, by either size", async ({ explorer, page }) => {
  await explorer.open(ZWS);
  await explorer.button("Sizes").click();
  await expect(page.locator(".strip.cost")).toBeVisible();
  await expect(page.locator('.digits > [class*="tint-2"]').first()).toBeVisible();
  for (const name of ["Tags by kind", "Packets by kind", "Lengths of copies", "Distances of copies"]) {
    await expect(page.getByRole("table", { name })).toBeVisible();
  }
  const tile = page.locator(".tile").first();
  await tile.click();
  await expect(tile).toContainText(await fact(explorer, "Size").textContent());
  const [bits] = await numbers(fact(explorer, "Cost"));
  await explorer.button("Compressed").click();
  const bytes = (await numbers(page.locator('.tile[aria-pressed="true"] > span > span').first()))[0];
  expect(Math.abs(bytes - bits / 8)).toBeLessThan(1);

  await explorer.open(caseFile("fws_plain.swf"));
  await explorer.button("Sizes").click();
  await expect(page.getByText("by decompressed size")).toBeVisible();
  await expect(explorer.button("Packets")).toHaveCount(0);
});

test("a damaged stream's finding opens the failing packet", async ({ explorer }) => {
  for (const [file, fault] of [
    ["zws_match_before_start.swf", "reaches before the start"],
    ["zws_cut.swf", "cut short"],
    ["cws_cut.swf", "cut short"],
    ["offset_0.Pak", "offset 0"],
  ]) {
    await explorer.open(caseFile(file));
    await explorer.findings.getByRole("button", { name: "the failing packet" }).click();
    await expect(explorer.inspector.locator(".own-finding")).toContainText(fault);
    await expect(explorer.button("Next packet")).toBeDisabled();
  }
});

test("a movie converts to ZWS, and its stream to a .lzma file that opens", async ({ explorer, page }) => {
  await explorer.open(caseFile("cws_plain.swf"));
  const { bytes: movie } = await explorer.download();
  await explorer.convert("Download as ZWS");
  await page.getByLabel("lc").selectOption("1");
  const zws = await explorer.download("Save");
  await expect(page.getByRole("dialog")).toContainText(`→ ${zws.bytes.length.toLocaleString("en")} bytes`);
  expect([zws.name, zws.bytes[12]]).toEqual(["cws_plain.zws.swf", 1 + 45 * 2]);

  await explorer.reopen(zws);
  await explorer.convert("Download as .lzma");
  const stream = await explorer.download("Save");
  expect(stream.bytes.subarray(13)).toEqual(zws.bytes.subarray(17));
  await explorer.reopen(stream);
  await expect(explorer.button("Packets")).toBeVisible();
  expect((await explorer.download()).bytes).toEqual(movie.subarray(8));
});
