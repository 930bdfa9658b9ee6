import { caseFile, expect, test } from "./explorer.js";

test("a packed level shows its memory, and takes offsets from its hunk's body", async ({ explorer, page }) => {
  await explorer.open(caseFile("level.Pak"));
  await expect(explorer.row("unpacked")).toHaveAttribute("aria-expanded", "true");
  await expect(explorer.row("file/Blocks/1/CODE")).toContainText("chip memory · slack 0");

  await page.getByRole("combobox", { name: "Go to offset or path" }).fill("0x2");
  await page.getByRole("option", { name: "offset in the body of hunk 0" }).click();
  await explorer.expectSelected("file/Blocks/1/CODE/Packed/TrailerOffset");
  await expect(explorer.inspector).toContainText("0x0 (0) in its body");
});
