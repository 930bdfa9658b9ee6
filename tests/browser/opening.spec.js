import { readFileSync } from "node:fs";
import { caseFile, expect, test } from "./explorer.js";

test("a dropped file opens with both trees, and a second replaces it", async ({ explorer, page }) => {
  await expect(page.getByText("without the file leaving your device")).toBeVisible();
  await explorer.drop(caseFile("zws_marker.swf"));
  await expect(explorer.row("file")).toHaveAttribute("aria-expanded", "true");
  await expect(explorer.row("movie")).toHaveAttribute("aria-expanded", "true");
  await expect(explorer.row("movie")).toContainText("offsets in the decompressed data");
  await expect(explorer.row("movie/FrameCount")).toContainText("60");

  await explorer.drop(caseFile("fws_plain.swf"));
  await explorer.finished("fws_plain.swf");
  await expect(explorer.row("movie/FrameCount")).toBeVisible();
  await expect(explorer.row("file")).toHaveCount(0);
});

test("a pasted file opens, whatever its name", async ({ explorer, page }) => {
  await expect(explorer.button("Choose a file")).toBeVisible();
  await page.evaluate(
    (bytes) => {
      const clipboardData = new DataTransfer();
      clipboardData.items.add(new File([new Uint8Array(bytes)], "<img src=x>.JPG"));
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    },
    [...readFileSync(caseFile("cws_plain.swf"))],
  );
  await explorer.finished("<img src=x>.JPG");
  await expect(explorer.row("file/ZlibData")).toBeVisible();
});

test("the download has the decompressed bytes and a name of its own", async ({ explorer }) => {
  await explorer.open(caseFile("zws_marker.swf"));
  const bytes = readFileSync(caseFile("fws_plain.swf"));
  expect(await explorer.download()).toEqual({ name: "zws_marker.decompressed.swf", bytes });
});

const CASES = readFileSync(caseFile("expected.tsv"), "utf8").trim().split("\n").slice(1);

for (const [file, , output, atLeast, findings, says] of CASES.map((row) => row.split("\t"))) {
  test(`${file} decompresses to the right bytes, and says what is wrong`, async ({ explorer, page }) => {
    await explorer.open(caseFile(file));
    await expect(findings === "-" ? page.getByRole("tree") : explorer.findings).toContainText(says);
    const codes = () => page.locator(".finding").evaluateAll((all) => all.map(({ title }) => title).join(" ") || "-");
    await expect.poll(codes).toBe(findings);
    if (output === "-") return expect(explorer.button("Download decompressed")).toBeDisabled();

    const { bytes } = await explorer.download();
    const whole = readFileSync(caseFile(output));
    const length = atLeast === "-" ? whole.length : Math.max(bytes.length, Number(atLeast));
    return expect(bytes.equals(whole.subarray(0, length))).toBe(true);
  });
}

test("a finding leads to its place", async ({ explorer }) => {
  await explorer.open(caseFile("cws_bad_adler.swf"));
  await explorer.findings.getByRole("button", { name: "The checksum fails" }).click();
  await explorer.expectSelected("file/Adler32");
  await expect(explorer.selected.getByRole("img", { name: "error" })).toBeVisible();
  await expect(explorer.inspector).toContainText("The checksum fails");
  const first = readFileSync(caseFile("cws_bad_adler.swf")).subarray(-4, -3).toString("hex").toUpperCase();
  await expect.poll(() => explorer.marked("caret")).toBe(first);
});
