// A movie that is full of URLs and markup, and a way through every view of it.

import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { expect, generated } from "./explorer.js";
import { tag, text, u16, u32 } from "./swf.js";

export function hostileMovie(url) {
  const markup = `"><img src="${url}img" onerror="document.title='ran'"><script>document.title='ran'</script>`;
  const operands = Buffer.concat([text(url), text(markup)]);
  const svg = `<svg xmlns="http://www.w3.org/2000/svg"><image href="${url}svg"/><script>document.title='ran'</script></svg>`;
  const graphics = readFileSync(generated("graphics.swf"));
  const body = Buffer.concat([
    graphics.subarray(8, -2),
    tag(43, text(markup)),
    tag(12, Buffer.from([0x83]), u16(operands.length), operands, Buffer.from([0])),
    tag(21, u16(100), Buffer.from(svg)),
    tag(87, u16(101), u32(0), graphics),
    tag(56, u16(2), u16(10), text(markup), u16(100), text(url)),
    tag(77, text(`<CreatorTool>${url}</CreatorTool>${markup}`)),
    u16(0),
  ]);
  const buffer = Buffer.concat([Buffer.from("CWS\x0D"), u32(body.length + 9), deflateSync(body)]);
  return { name: "<img src=x onerror=alert(1)>.swf", mimeType: "application/octet-stream", buffer };
}

/** Calls `look` in each view. */
export async function tour(explorer, movie, look) {
  const { page } = explorer;
  const visit = async (name, shown) => {
    await page.getByRole("button", { name, exact: typeof name === "string" }).first().click();
    await expect(page.locator(shown).first()).toBeVisible();
    await look(String(name));
  };
  await expect(explorer.button("Choose a file")).toBeVisible();
  await look("the start");
  await explorer.open(movie);
  await visit("List all", ".strings mark");
  await page.getByRole("option").first().click();
  await visit("Scripts", ".disassembly [role=option]");
  await visit("Stage", ".frame svg");
  await visit("Assets", ".gallery button");
  await page.getByRole("combobox", { name: "Show" }).selectOption("6 shapes");
  await visit(/^10 /, ".asset img");
  await explorer.goTo("onerror");
  await visit("Results", ".results mark");
  await visit("Sizes", ".tile");
  await visit("More ways to share", ".dropped");
  await page.keyboard.press("Escape");
  await visit("Overview", '[aria-label="Files inside"]');
  await visit("Files", ".members [role=option]");
  await explorer.button("Overview").click();
  await visit(/^Open 1/, ".back");
  await visit("Commands", ".palette");
  await page.keyboard.press("Escape");
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toBeVisible();
  await look("the keys");
  await page.keyboard.press("Escape");
  await page.locator(".back").click();

  await explorer.button("Packlens").click();
  await visit(/^A movie in LZMA/, ".verdict");
  await visit("Packets", ".step");
  await page.keyboard.press("b");
  await visit("Both", ".both");
  await visit("Download in another form", ".dropped");
  await visit(/^Download as ZWS/, ".outcome strong");
  await page.keyboard.press("Escape");

  await explorer.button("Packlens").click();
  await visit(/^An Amiga disc/, "tbody tr");
  await visit("1 picture", ".gallery .drawn");
  await visit("Title.Pak", ".canvas img");
  await page.keyboard.press("Control+k");
  await page.keyboard.type("68000");
  await page.keyboard.press("Enter");
  await expect(page.locator(".code-line").first()).toBeVisible();
  await look("the code");
}
