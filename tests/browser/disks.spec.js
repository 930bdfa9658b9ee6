import { readFileSync } from "node:fs";
import { expect, sampleFile, storedEntries, test } from "./explorer.js";

const DISK = sampleFile("amiga/src/adf", "ofs.hdf");
const TEXT = /^It was the best of times/;

test("a disk lists its files, and a packed one opens and unpacks", async ({ explorer, page }) => {
  await explorer.open(DISK);
  await explorer.button("Files").click();
  const files = page.getByRole("listbox", { name: "Members" }).getByRole("option");
  await expect(files).toContainText(["Read me", "empty", "long.txt", "s/text.pp"]);
  await files.last().click();
  await expect(page.locator(".description")).toContainText("PowerPacker");
  expect((await explorer.download()).bytes.toString()).toMatch(TEXT);

  await explorer.button("Packets").click();
  await expect(page.locator(".step")).toBeVisible();
});

test("a disk's table is searched and filtered, and unpacks to its own tree", async ({ explorer, page }) => {
  await explorer.open(DISK);
  await explorer.button("Files").click();
  await page.getByRole("button", { name: "Show as a table" }).click();
  const names = page.locator("tbody td:first-child");
  await expect(names).toHaveCount(5);
  await page.getByRole("searchbox", { name: "Search the names" }).fill("LONG");
  await expect(names).toHaveText(["ofs.hdf/long.txt"]);
  await page.getByRole("searchbox", { name: "Search the names" }).clear();
  await page.getByRole("combobox", { name: "Format" }).selectOption("powerpacker");
  await expect(names).toHaveText(["ofs.hdf/s/text.pp"]);

  const files = storedEntries((await explorer.download("Unpack all")).bytes);
  expect([...files.keys()]).toEqual(["Read me", "empty", "long.txt", "s/text.pp"].map((name) => `ofs.hdf/${name}`));
  expect(files.get("ofs.hdf/s/text.pp").toString()).toMatch(TEXT);
});

test("without its magic, Crunch-Mania offers both readings", async ({ explorer, page }) => {
  const buffer = readFileSync(sampleFile("amiga/src/packers", "text.crm")).fill(0, 0, 4);
  await explorer.open({ name: "level", mimeType: "application/octet-stream", buffer });
  await expect(page.locator(".description")).toContainText(/Crunch-Mania.*with its magic replaced by 00000000/);
  const likelier = (await explorer.download()).bytes;
  expect(likelier.toString()).toMatch(TEXT);
  let sum = 0;
  expect((await explorer.download("Download the alternative")).bytes).toEqual(likelier.map((byte) => (sum += byte)));
});
