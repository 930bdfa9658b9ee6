// Finding code, following it, and asking a whole folder.

import { expect, generated, test } from "./explorer.js";
import { movie, tag, text, u16 } from "./swf.js";

const selectedLine = (page) => page.getByRole("listbox", { name: "Disassembly" }).getByRole("option", { selected: true });

test("a method is found by its name, a name leads to its definition, and Back returns", async ({ explorer, page }) => {
  await explorer.open(generated("abc.swf"));
  await explorer.button("Scripts").click();
  await page.getByRole("searchbox", { name: "Filter the scripts" }).fill("game.ball");
  await page.getByRole("listbox", { name: "Scripts" }).getByRole("option", { name: "Ball", exact: true }).first().click();
  await expect(selectedLine(page)).toContainText("instance game::Ball");

  await page.getByRole("option", { name: "trait method bounce" }).locator(".target").click();
  await expect(selectedLine(page)).toContainText("method_body game::Ball/bounce(");
  await expect(page.getByRole("listbox", { name: "Scripts" }).getByRole("option", { selected: true })).toHaveText("bounce");
  await page.goBack();
  await expect(selectedLine(page)).toContainText("trait method bounce");
});

test("a filter outlasts a visit to another view, and Enter opens its first match", async ({ explorer, page }) => {
  await explorer.open(generated("abc.swf"));
  await explorer.button("Scripts").click();
  const filter = page.getByRole("searchbox", { name: "Filter the scripts" });
  await filter.fill("no such class");
  await explorer.button("Fields").click();
  await explorer.button("Scripts").click();
  await expect(page.getByText("No script or function has such a name.")).toBeVisible();
  await filter.fill("ball.bounce");
  await expect(page.getByRole("listbox", { name: "Scripts" }).getByRole("option").last()).toHaveText("bounce");
  await filter.press("Enter");
  await expect(selectedLine(page)).toContainText("method_body game::Ball/bounce(");
});

test("the overview leads to the instruction that opens a page", async ({ explorer, page }) => {
  const operands = Buffer.concat([text("http://example.com/"), text("_blank")]);
  await explorer.open(movie("link.swf", 7, tag(12, Buffer.from([0x83]), u16(operands.length), operands, Buffer.from([0]))));
  await page.getByRole("button", { name: /^getURL\(“http:\/\/example.com/ }).click();
  await expect(selectedLine(page)).toContainText("GetURL");
});

test("a constant pool is folded away until it is asked for", async ({ explorer, page }) => {
  await explorer.open(generated("actions.swf"));
  await explorer.button("Scripts").click();
  const lines = page.getByRole("listbox", { name: "Disassembly" }).getByRole("option");
  await expect(lines.nth(1)).toContainText("NextFrame");
  await explorer.button("Debug lines").click();
  await expect(lines.nth(1)).toContainText("“first”");
});

test("all files of a folder are searched, and a result opens at its place", async ({ explorer, page }) => {
  await explorer.choose(["actions.swf", "graphics.swf", "text.swf"].map((name) => generated(name)));
  await expect(page.getByRole("columnheader", { name: "Frame rate" })).toBeVisible();
  await page.getByRole("searchbox", { name: "Search inside the files" }).fill("example.com");
  await page.keyboard.press("Enter");
  const results = page.getByRole("region", { name: "Results in the files" });
  await expect(results.getByRole("status")).toContainText("1 of 3 files");
  await results.locator(".hit").first().click();
  await expect(explorer.inspector).toContainText("UrlString");
});
