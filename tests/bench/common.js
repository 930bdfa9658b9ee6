// What the benchmarks share: their inputs, a fresh browser, taking turns, and tables.

import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { launchOptions, root } from "../server.js";

/** `report`, or `tuning` while working on the code. */
export const SET = process.argv[2] ?? "report";

export const input = (name) => join(root, "target/bench", SET, name);
export const packlens = join(root, "target/release/packlens");
export const output = (program, ...call) => spawnSync(program, call, { maxBuffer: 2 ** 31, stdio: ["ignore", "pipe", "ignore"] }).stdout;
export const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");
export const hashOf = (name, from = 0) => sha256(readFileSync(input(name)).subarray(from));
export const lines = (bytes) => bytes.reduce((count, byte) => count + Number(byte === 10), 0);
export const geometricMean = (values) => values.reduce((product, value) => product * value) ** (1 / values.length);
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export function check(what, result, expected) {
  if (result !== expected) throw new Error(`${what} gives ${result}, not ${expected}`);
}

/** The movies in the folder that PACKLENS_GAMES names. Without it, the timing of `subject` ends here. */
export function realGames(subject) {
  const folder = process.env.PACKLENS_GAMES;
  if (!folder) {
    console.log(`\n*** SKIPPED: PACKLENS_GAMES is not set, so there are no times for ${subject} ***`);
    process.exit();
  }
  const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".swf"));
  return names.toSorted().map((name) => join(folder, name));
}

export async function inFreshBrowser(url, task) {
  const browser = await chromium.launch(launchOptions);
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.goto(url);
    // A user takes at least this long to choose a file, and by then the browser has finished starting.
    await page.waitForTimeout(1000);
    return await task(page, browser);
  } finally {
    await browser.close();
  }
}

/** Each rival's least time, of `rounds` in which they take turns. */
export async function race(rivals, rounds, time) {
  const best = rivals.map(() => Infinity);
  for (let round = 0; round < rounds; round++) {
    for (const [place, rival] of rivals.entries()) best[place] = Math.min(best[place], await time(rival));
  }
  return best;
}

export const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);

export function heading(...cells) {
  console.log();
  row(...cells);
  row(...cells.map(() => "---"));
}

/** One row for each peer. `times` has Packlens's and the peers' for each of `names`; a ratio above 1 means faster. */
export function ratios(work, peers, names, times) {
  for (const [place, peer] of peers.entries()) {
    const each = times.map((all) => all[place + 1] / all[0]);
    const mean = geometricMean(each);
    const details = names.map((name, index) => `${name} ${each[index].toFixed(2)}x (${times[index][0].toFixed(0)} ms)`);
    row(work, peer, `**${mean.toFixed(2)}x**`, details.join(", "));
  }
}
