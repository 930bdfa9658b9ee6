// Times finding and following code, in the game with the most ActionScript 3 classes.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root, serve } from "../server.js";
import { heading, inFreshBrowser, median, output, packlens, realGames, row } from "./common.js";

const CLASSES = 30;

function classesOf(game) {
  const found = output(packlens, "find", "--as", "field", "instance", game).toString();
  return [...found.matchAll(/instance +(?:\S*::)?(\w+) extends (\S+)/g)].map(([, name, base]) => ({ name, base }));
}

/** Runs in the page: the milliseconds of each step, as far as the class has a method that calls another. */
async function explore(name) {
  const { $, pause, timed } = bench;
  const rows = (list) => [...$(`[aria-label=${list}]`).querySelectorAll("[role=option]")];
  const selected = () => $("[aria-label=Disassembly] [aria-selected=true]")?.textContent ?? "";
  const titled = () => rows("Scripts").find((element) => element.textContent === name);
  const times = {};
  async function step(title, act, isDone) {
    times[title] = await timed(act, isDone);
    await pause(200);
  }

  const filter = $("[aria-label='Filter the scripts']");
  filter.value = name;
  const type = () => filter.dispatchEvent(new InputEvent("input", { bubbles: true }));
  const before = $("[aria-label=Scripts]").textContent;
  await step("Finding a class by name", type, () => $("[aria-label=Scripts]")?.textContent !== before);
  if (!titled()) return times;
  await step("Listing it", () => titled().click(), () => selected().includes(name));

  /** The link in the next line that has `words`, within a few screens. */
  async function linkAfter(words) {
    for (let screen = 0; screen < 8; screen++) {
      const line = rows("Disassembly").find((element) => words.test(element.textContent) && element.querySelector(".target"));
      if (line) return line.querySelector(".target");
      $(".disassembly .scroller").dispatchEvent(new WheelEvent("wheel", { deltaY: 500, cancelable: true }));
      await pause(100);
    }
  }

  const method = await linkAfter(/trait method/);
  if (!method) return times;
  await step("Going to a method", () => method.click(), () => selected().includes("method_body"));

  const call = await linkAfter(/callprop/);
  if (!call) return times;
  const line = call.parentElement.textContent;
  await timed(() => call.parentElement.click(), () => selected() === line);
  // A name that several classes define filters the tree instead.
  await step("Following a call", () => call.click(), () => selected().includes("method_body") || filter.value !== name);
  if (filter.value === name) await step("Back", () => history.back(), () => selected() === line);
  return times;
}

const [game, classes] = realGames("the scripts")
  .map((file) => [file, classesOf(file)])
  .reduce((a, b) => (a[1].length > b[1].length ? a : b));
const site = await serve(join(root, "dist"));
const runs = await inFreshBrowser(site.url, async (page) => {
  await page.evaluate(readFileSync(join(import.meta.dirname, "in-page.js"), "utf8"));
  await page.locator("input[type=file]").first().setInputFiles(game);
  await page.locator(".externals").waitFor();
  await page.locator(".analysis").waitFor({ state: "detached" });
  await page.evaluate(() => bench.show("Scripts", "[aria-label=Disassembly] [role=option]"));
  const times = [];
  // Most other classes only name a symbol, and call no method of the game.
  const plain = classes.filter(({ base }) => base === "Object");
  for (const { name } of plain.slice(0, CLASSES)) {
    times.push(await page.evaluate(explore, name));
  }
  return times;
});
site.close();

heading(`Scripts, in a game of ${classes.length} classes`, "Median", "Worst", "Runs");
for (const [title, entries] of Map.groupBy(runs.flatMap(Object.entries), ([step]) => step)) {
  const times = entries.map(([, time]) => time);
  row(title, `${median(times).toFixed(0)} ms`, `${Math.max(...times).toFixed(0)} ms`, times.length);
}
