// Times the built page as a user meets it.

import { mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync, inflateSync } from "node:zlib";
import { root, serve } from "../server.js";
import { check, heading, inFreshBrowser, input, lines, median, output, packlens, row, sha256 } from "./common.js";

/** Where the record that ends a zip has the number of its files. */
const ZIP_COUNT_FROM_END = 12;
const SWF_HEADER = 8;
const inPage = readFileSync(join(import.meta.dirname, "in-page.js"), "utf8");
const dist = join(root, "dist");
const site = await serve(dist);
const ms = (milliseconds) => `${milliseconds.toFixed(0)} ms`;
const spreadOf = (times) => `median ${ms(median(times))}, worst ${ms(Math.max(...times))}`;

/** Opens a file in a fresh browser. */
function withFile(name, task) {
  return inFreshBrowser(site.url, async (page, browser) => {
    await page.evaluate(inPage);
    await page.evaluate(() => {
      window.firstRows = bench.opened(() => bench.$('[data-path="movie/FrameCount"]'));
      window.allRead = bench.opened(() => bench.$(".toolbar") && !bench.$(".progress"));
      window.indexed = bench.opened(() => bench.button("Strings"));
    });
    await page.locator("input[type=file]").first().setInputFiles(input(name));
    await page.evaluate(() => window.firstRows);
    return task(page, browser);
  });
}

/** Runs in the page. */
async function features() {
  const { $, button, goTo, search, show, spread, timed } = bench;
  const times = { "Reading all": await allRead, "Indexing too": await indexed };
  const size = Number($(".description").textContent.match(/([\d,]+) bytes/)[1].replaceAll(",", ""));
  times["Treemap, with tracing"] = await show("Sizes", ".treemap .tile");
  await show("Fields", ".tree .row");
  times["Unfolding a tag"] = await timed(() => $('[data-path^="movie/Tags/0/"] .twisty').click(), () => $('[data-path$="/Header"][data-path^="movie/Tags"]'));
  times.Strings = await show("Strings", ".strings [role=option]");
  const pooled = [...document.querySelectorAll(".strings [role=option]")].find((option) => /cpool_info|ConstantPool/.test(option.textContent));
  times["Used by"] = await timed(() => pooled.click(), () => $('[aria-label="Used by"]'));
  times["A listing"] = await show("Scripts", ".disassembly [role=option]");
  times.Gallery = await show("Assets", ".gallery button");
  times["Searching for text"] = await search('"zebra"', () => /results? for .*\.$/.test($(".list-tools p")?.textContent));
  const hits = Number($(".list-tools p").textContent.match(/([\d,]+) results?/)[1].replaceAll(",", ""));

  const paths = [];
  const bytes = await spread(30, async (share) => {
    const before = $(".inspector .path")?.textContent;
    const time = await search(`0x${Math.floor(size * share).toString(16)}`, () => $(".inspector .path")?.textContent !== before);
    paths.push($(".inspector .path").textContent);
    return time;
  });
  const links = await spread(30, () => {
    const path = paths.shift();
    return timed(() => goTo(`path=${path}`), () => $(".inspector .path").textContent === path);
  });
  await show("Packets", ".packets [aria-selected=true]");
  const total = Number($(".packets [role=option]").ariaSetSize);
  const packets = await spread(30, (share) => {
    const number = Math.floor(total * share);
    return timed(() => goTo(`packet=${number}`), () => $(".inspector .type").textContent === `packet ${number.toLocaleString("en")}`);
  });
  button("Fields").click();
  return { size, times, hits, bytes, links, packets };
}

async function saved(page, name) {
  const start = performance.now();
  const download = page.waitForEvent("download", { timeout: 120_000 });
  await page.getByRole("button", { name, exact: true }).first().click();
  const path = await (await download).path();
  return [performance.now() - start, readFileSync(path)];
}

const command = (name, ...call) => output(packlens, ...call, input(name));

/** The command's results for the same file are the expected ones. */
const everyFeature = (name) => withFile(name, async (page) => {
  const result = await page.evaluate(features);
  check("The search", result.hits, lines(command(name, "find", "--json", "--as", "text", "zebra")));
  const [download, movie] = await saved(page, "Download decompressed");
  check("The download", sha256(movie), sha256(command(name, "unpack", "-o", "-")));
  await page.getByRole("button", { name: "Assets" }).click();
  const [zipping, zip] = await saved(page, "Save all as zip");
  const folder = mkdtempSync(join(tmpdir(), "packlens-"));
  const written = command(name, "extract", "--json", "-o", folder).toString().match(/"output":"/g).length;
  rmSync(folder, { recursive: true });
  check("The zip", zip.readUInt16LE(zip.length - ZIP_COUNT_FROM_END) - Number(zip.includes("remarks.txt")), written);
  await page.getByRole("button", { name: "Download in another form" }).click();
  const start = performance.now();
  await page.getByRole("button", { name: "Download as CWS" }).click();
  await page.locator(".outcome strong").waitFor({ timeout: 120_000 });
  const packing = performance.now() - start;
  const [, cws] = await saved(page, "Save");
  check("The CWS", sha256(inflateSync(cws.subarray(SWF_HEADER))), sha256(movie.subarray(SWF_HEADER)));
  Object.assign(result.times, { Download: download, "Saving all as a zip": zipping, "Packing as CWS": packing });
  return result;
});

/** Times a folder of `count` movies, from the choice until the totals have them all. */
const scan = (name, count) => inFreshBrowser(site.url, async (page) => {
  await page.evaluate(inPage);
  await page.evaluate((totals) => {
    window.scanned = bench.opened(() => bench.$(".totals")?.textContent.includes(totals));
  }, `${count} files, ${count} packed`);
  await page.locator("input[webkitdirectory]").setInputFiles(input(name));
  return page.evaluate(() => window.scanned);
});

const megabytes = (id, key) => Math.round(readFileSync(`/proc/${id}/status`, "utf8").match(`${key}:\\s+(\\d+)`)[1] * 1.024e-3);

/** The most megabytes that any renderer has had resident, and how many of its are the browser's code. Only Linux tells. */
async function peakMemory(browser) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const renderers = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => [megabytes(id, "VmHWM"), megabytes(id, "RssFile")]);
  return renderers.toSorted(([a], [b]) => b - a)[0];
}

heading("In the page", "Figure");
await inFreshBrowser(site.url, (page) => page.getByRole("button", { name: "Choose a file" }).waitFor());
const loaded = site.requests.map((request) => readFileSync(join(dist, request.slice("GET /".length) || "index.html")));
row("Loaded before a file can be opened", `${(loaded.reduce((sum, file) => sum + gzipSync(file).length, 0) / 1000).toFixed(0)} KB gzipped`);

const firstRows = { "small.zws": [], "large.zws": [] };
for (let round = 0; round < 5; round++) {
  for (const [name, times] of Object.entries(firstRows)) times.push(await withFile(name, (page) => page.evaluate(() => window.firstRows)));
}
row("First rows of a 5 KB movie, and of 100 MB", Object.values(firstRows).map((times) => ms(median(times))).join(", "));

await withFile("large.zws", async (page) => {
  const scroll = (selector, pixels) => page.evaluate((call) => bench.scroll(...call), [selector, pixels]);
  await page.getByRole("button", { name: "Decompressed movie" }).click();
  row("Scrolling dense hex while decoding", await scroll(".side", 60));
  const { bytes, links, packets } = await page.evaluate(features);
  row("Going to a byte of 100 MB", spreadOf(bytes));
  row("A link to a field", spreadOf(links));
  row("A link to a packet", spreadOf(packets));
  row("Scrolling the tree", await scroll(".tree", -60));
  await page.evaluate(() => bench.show("Packets", ".packets [role=option]"));
  row("Scrolling packets", await scroll(".packets", 60));
});

if (process.platform === "linux") {
  const [peak, code] = await withFile("huge.cws", (page, browser) => page.evaluate(() => window.indexed).then(() => peakMemory(browser)));
  const file = Math.round(statSync(input("huge.cws")).size / 1e6);
  row(`Peak resident memory, for ${file} MB that unpack to 500 MB`, `${peak} MB, of which ${code} MB are the browser's shared code`);
}

const usual = await everyFeature("usual.zws");
const tenfold = await everyFeature("tenfold.zws");
heading("The page, ms", ...[usual, tenfold].map(({ size }) => `${(size / 1e6).toFixed(0)} MB`), "Growth");
const growth = (feature, small, large) => row(feature, small.toFixed(0), large.toFixed(0), `${(large / small).toFixed(1)}x`);
for (const [feature, time] of Object.entries(usual.times)) growth(feature, time, tenfold.times[feature]);
growth("Scanning 500 and 5,000 small files", await scan("folder/0", "500"), await scan("folder", "5,000"));
site.close();
