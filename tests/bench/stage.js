// Times the stage on real games.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root, serve } from "../server.js";
import { check, heading, inFreshBrowser, median, realGames, row } from "./common.js";

const GAMES = 25;
const movies = realGames("the stage");
const games = movies.filter((_, place) => place % Math.ceil(movies.length / GAMES) === 0);
const inPage = readFileSync(join(import.meta.dirname, "in-page.js"), "utf8");
const site = await serve(join(root, "dist"));

/** Runs in the page: the milliseconds from the end of reading until the overview's picture is decoded. */
async function firstFrame() {
  const { $, opened, timed } = bench;
  await opened(() => $(".toolbar") && !$(".progress"));
  const start = performance.now();
  if (!$(".poster img")) await timed(() => {}, () => $(".poster img"));
  await $(".poster img").decode();
  return performance.now() - start;
}

/** Runs in the page: drags over the main timeline for two seconds, and waits for each frame to be painted. */
async function scrub() {
  const { $, show, timed } = bench;
  await show("Stage", ".frame svg");
  const toMovie = bench.button("← Main timeline");
  if (toMovie) await timed(() => toMovie.click(), () => $(".easel p").textContent.startsWith("Main"));
  const slider = $(".timeline [type=range]");
  const count = Number(slider.max);
  if (count === 1) return null;
  const step = Math.ceil(count / 100);
  const start = await new Promise(requestAnimationFrame);
  let frames = 0;
  for (; performance.now() - start < 2000; frames++) {
    slider.value = ((slider.valueAsNumber - 1 + step) % count) + 1;
    await timed(() => slider.dispatchEvent(new InputEvent("input", { bubbles: true })), () => $(".frame").dataset.frame === slider.value);
    await new Promise(requestAnimationFrame);
  }
  const bitmaps = [...document.querySelectorAll(".stage image")].map(({ id }) => id);
  return { rate: (1000 * frames) / (performance.now() - start), repeats: bitmaps.length - new Set(bitmaps).size };
}

const firstFrames = [];
const rates = [];
for (const game of games) {
  await inFreshBrowser(site.url, async (page) => {
    await page.evaluate(inPage);
    await page.evaluate(`void (window.drawn = (${firstFrame})())`);
    await page.locator("input[type=file]").first().setInputFiles(game);
    firstFrames.push(await page.evaluate(() => window.drawn));
    await page.locator(".analysis").waitFor({ state: "detached" });
    const scrubbed = await page.evaluate(scrub);
    if (!scrubbed) return;
    check(`The count of bitmaps that ${game} has twice`, scrubbed.repeats, 0);
    rates.push(scrubbed.rate);
  });
}
site.close();

const whole = (number) => number.toFixed(0);
heading(`The stage, on ${games.length} games`, "Median", "Worst");
row("From the end of reading to the overview's frame", `${whole(median(firstFrames))} ms`, `${whole(Math.max(...firstFrames))} ms`);
row("Scrubbing", `${whole(median(rates))} frames a second`, whole(Math.min(...rates)));
