import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { caseFile, expect, storedEntries, test } from "./explorer.js";

/** The bytes of level.Pak that are no part of its packed hunk. */
const HUNK_HEADERS = 36;

function expectedOutput(name) {
  const rows = readFileSync(caseFile("expected.tsv"), "utf8").split("\n");
  return readFileSync(caseFile(rows.find((row) => row.startsWith(`${name}\t`)).split("\t")[2]));
}

test("a packed level shows its memory, and takes offsets from its hunk's body", async ({ explorer, page }) => {
  await explorer.open(caseFile("level.Pak"));
  await expect(explorer.row("unpacked")).toHaveAttribute("aria-expanded", "true");
  await expect(explorer.row("file/Blocks/1/CODE")).toContainText("chip memory · slack 0");

  await page.getByRole("combobox", { name: "Search, or go to" }).fill("0x2");
  await page.getByRole("option", { name: "offset in the body of hunk 0" }).click();
  await explorer.expectSelected("file/Blocks/1/CODE/Packed/TrailerOffset");
  await expect(explorer.inspector).toContainText("0x0 (0) in the body of hunk 0");
});

test("any file shows its entropy, and can be packed", async ({ explorer, page }) => {
  const buffer = Buffer.concat([Buffer.alloc(2048), Buffer.from(Array.from({ length: 2048 }, (_, index) => index))]);
  await explorer.open({ name: "screen.raw", mimeType: "application/octet-stream", buffer });
  await expect(page.locator(".entropy")).toHaveText("Entropy 4.98 bits a byte");
  const { width } = await page.locator(".entropy svg").boundingBox();
  await page.locator(".entropy svg").click({ position: { x: width * 0.53, y: 5 } });
  await expect(explorer.status).toContainText("caret at 0x800");

  await explorer.button("Pack as .Pak").click();
  const packed = await explorer.download("Save");
  await expect(page.getByRole("dialog")).toContainText("can be unpacked in place");
  await explorer.reopen(packed);
  expect((await explorer.download()).bytes).toEqual(buffer);
});

test("a dropped disc becomes a table, its totals and a zip", async ({ explorer, page }, { outputDir }) => {
  const disc = join(outputDir, "disc");
  const unpacked = new Map();
  const put = (path, bytes) => {
    mkdirSync(dirname(join(disc, path)), { recursive: true });
    writeFileSync(join(disc, path), bytes);
  };
  const art = readFileSync(caseFile("plain.Pak"));
  const level = readFileSync(caseFile("level.Pak"));
  for (let number = 0; number < 111; number++) {
    const [path, bytes] = number < 5 ? [`Level${number}/Legends.Pak`, level] : [`sprites${number}.pak`, art];
    if (number >= 79) put(`Music/${number}.mod`, `tune ${number}`);
    else put(path, bytes);
    if (number < 79) unpacked.set(`disc/${path}`, expectedOutput(number < 5 ? "level.Pak" : "plain.Pak"));
  }
  await explorer.drop(disc);
  const sizes = [74 * art.length + 5 * (level.length - HUNK_HEADERS), [...unpacked.values()].reduce((sum, bytes) => sum + bytes.length, 0)];
  const [packedSize, unpackedSize] = sizes.map((size) => size.toLocaleString("en"));
  await expect(page.locator(".totals")).toContainText(`111 files, 79 packed: ${packedSize} → ${unpackedSize} bytes`);
  await expect(page.locator("tbody tr", { hasText: "Legends.Pak" }).locator("td:nth-child(8)")).toHaveText(Array(5).fill("0"));

  await explorer.button("Name").first().click();
  await page.getByRole("textbox", { name: "Name patterns" }).fill("SPRITES*, legends.pak");
  await expect(page.locator(".group")).toContainText(["74 files, 74 packed", "5 files, 5 packed", "32 files, 0 packed"]);
  await explorer.button("disc/Level3/Legends.Pak").click();
  await expect(explorer.row("file/Blocks/1/CODE")).toBeVisible();
  await explorer.button("← All files").click();

  expect(storedEntries((await explorer.download("Unpack all")).bytes)).toEqual(unpacked);
  expect((await explorer.download("Export CSV")).bytes.toString().trim().split("\n")).toHaveLength(112);
});

test("the sample disc's screen becomes a picture, with its palette from another file", async ({ explorer, page }) => {
  await page.getByRole("button", { name: "An Amiga disc" }).click();
  await expect(page.locator(".totals")).toContainText("4 files, 3 packed");
  await explorer.button("Title.Pak").click();
  await expect(explorer.row("unpacked/Data")).toBeVisible();
  await explorer.button("Picture").click();
  await expect(page.locator(".easel")).toContainText("320 × 200, 5 planes");
  await expect(page.getByRole("group", { name: "Likely layouts" }).locator("img")).toHaveCount(6);

  await expect(page.getByRole("button", { name: "TitlePalette.Pak" })).toHaveAttribute("aria-pressed", "true");
  await page.getByLabel("Zoom").selectOption("2×");
  const facts = page.locator(".pixel-facts");
  await page.locator(".canvas img").click({ position: { x: 2 * 176 + 1, y: 2 * 116 + 1 } });
  await expect(facts).toContainText("(176, 116) is number 16, #ffee99");
  const png = await explorer.download("Save PNG");
  expect([png.name, png.bytes.readUInt32BE(16), png.bytes.readUInt32BE(20)]).toEqual(["Title.picture.png", 320, 200]);

  // The fifth plane's byte: 4 × 8,000 + 116 × 40 + 176 / 8.
  await explorer.button("plane 4: 0x8F36 bit 7 is 1").click();
  await expect(explorer.status).toContainText("caret at 0x8F36");
  await explorer.button("Fields").click();
  await explorer.button("Picture").click();
  await expect(page.getByRole("button", { name: "TitlePalette.Pak" })).toHaveAttribute("aria-pressed", "true");
  expect(page.url()).toMatch(/&picture=all&colors=([\da-f]{6},){16}ffee99.*&pixel=176,116/);
  await expect(facts).toContainText("(176, 116)");

  await explorer.button("Grey").click();
  await explorer.button("← All files").click();
  await explorer.button("Title.Pak").click();
  await explorer.button("Show the picture").click();
  await expect(explorer.button("Grey")).toHaveAttribute("aria-pressed", "true");

  const chooser = page.locator(".palettes input");
  await chooser.setInputFiles({ name: "noise", mimeType: "text/plain", buffer: Buffer.from("This is some text, and no palette at all.") });
  await expect(page.getByRole("alert")).toContainText("noise has no palette");
});

test("a link draws a picture as it was", async ({ explorer, page }) => {
  await explorer.open(caseFile("level.Pak"));
  await explorer.button("Picture").click();
  await page.getByLabel("Width").fill("48");
  await expect(page).toHaveURL(/&layout=48x/);
  const link = page.url();
  await page.goto("about:blank");
  await page.goto(link);
  await explorer.open(caseFile("level.Pak"));
  await expect(page.getByLabel("Width")).toHaveValue("48");
});

test("the pictures among many files make a gallery", async ({ explorer, page }) => {
  await explorer.choose([caseFile("plain.Pak"), caseFile("../../crates/amiga/src/iff/samples/colors.iff")]);
  await explorer.button("1 picture").click();
  await expect(page.locator(".gallery canvas")).toHaveJSProperty("width", 24);
  await page.getByRole("button", { name: "colors.iff" }).click();
  await expect(page.locator(".canvas img")).toHaveJSProperty("naturalWidth", 24);
});

test("a zip comes with word of what is damaged or missing", async ({ explorer, page }) => {
  await page.locator("input[multiple]").setInputFiles(["plain.Pak", "size_4g.Pak", "offset_0.Pak", "cut.Pak"].map((name) => caseFile(name)));
  await expect(page.locator(".totals")).toContainText("4 files, 2 packed (1 damaged)");
  await expect(page.locator("tbody tr", { hasText: "cut.Pak" })).toContainText("1 (error)");
  expect([...storedEntries((await explorer.download("Unpack all")).bytes).keys()]).toEqual(["offset_0.Pak", "plain.Pak"]);
  await expect(page.getByRole("alert")).toHaveText(/Not in the zip.*: cut.Pak, size_4g.Pak. Damaged.*: offset_0.Pak./);
});

test("any bytes can be read as code, and a branch is a link", async ({ explorer, page }) => {
  await explorer.open({ name: "loop.bin", mimeType: "application/octet-stream", buffer: Buffer.from("4e7133c000dff18066f84e75", "hex") });
  await explorer.button("As code").click();
  const lines = page.getByRole("listbox", { name: "Disassembly" }).getByRole("option");
  await expect(lines).toContainText(["nop", "COLOR00", "L0002", "rts"]);
  await lines.nth(2).locator(".target").click();
  await expect(lines.nth(1)).toHaveAttribute("aria-selected", "true");
  await expect(page).toHaveURL(/&code=file,0-11/);
  expect((await explorer.download("Save listing")).bytes.toString()).toMatch(/bne\.s +L0002/);
});
