// Times LZMA decoders in Chromium, interleaved, and prints a table. Every run's output is checked.

import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { launchOptions, root, serve } from "../server.js";

const INPUTS = ["code", "media", "text"];
const DECODERS = ["packlens", "lzma-rust2", "lzma-rs"];
const ROUNDS = { warm: 6, cold: 3 };

const folder = join(root, "target/bench");
writeFileSync(join(folder, "index.html"), "<!doctype html><title>Benchmark</title>");
const site = await serve(folder);
const bodies = Object.fromEntries(INPUTS.map((name) => [name, readFileSync(join(folder, `${name}.fws`)).subarray(8)]));

async function inFreshBrowser(job) {
  const browser = await chromium.launch(launchOptions);
  const page = await browser.newPage();
  await page.goto(site.url);
  const result = await job(page, browser);
  await browser.close();
  return result;
}

/** Megabytes of output a second. */
async function measure(page, input, decoder) {
  const { milliseconds, sha256 } = await page.evaluate(
    async ([name, which]) => {
      const wasm = await import("./packlens_bench.js");
      await wasm.default();
      const run = new wasm.Run(await (await fetch(`${name}.swf`)).bytes());
      const start = performance.now();
      run.decode(which);
      const result = { milliseconds: performance.now() - start, sha256: run.sha256() };
      run.free();
      return result;
    },
    [input, decoder],
  );
  const isRight = sha256 === createHash("sha256").update(bodies[input]).digest("hex");
  if (!isRight) throw new Error(`${decoder} decodes ${input} wrongly`);
  return bodies[input].length / milliseconds / 1000;
}

/** Each decoder's best speed on each input. */
async function best(rounds, once) {
  const speeds = INPUTS.map(() => DECODERS.map(() => 0));
  for (let round = 0; round < rounds; round++) {
    for (const [row, input] of INPUTS.entries()) {
      for (const [column, decoder] of DECODERS.entries()) {
        speeds[row][column] = Math.max(speeds[row][column], await once(input, decoder));
      }
    }
  }
  return speeds;
}

const line = (cells) => console.log(`| ${cells.join(" | ")} |`);

function print(state, speeds) {
  const mean = DECODERS.map((_, column) => speeds.reduce((product, row) => product * row[column], 1) ** (1 / speeds.length));
  const names = [...INPUTS.map((name) => `${name} (${(bodies[name].length / 1e6).toFixed(1)} MB)`), "**geometric mean**"];
  for (const [index, [ours, ...peers]] of [...speeds, mean].entries()) {
    const ratios = peers.map((peer) => `${(ours / peer).toFixed(2)}x`);
    line([`${state}, ${names[index]}`, ...[ours, ...peers].map((speed) => speed.toFixed(0)), ...ratios]);
  }
}

const warm = await inFreshBrowser(async (page, browser) => {
  console.log(`\nChromium ${browser.version()} on ${cpus().length} cores of ${cpus()[0].model}\n`);
  return best(ROUNDS.warm, (input, decoder) => measure(page, input, decoder));
});
const heading = ["LZMA in wasm, MB/s", ...DECODERS, ...DECODERS.slice(1).map((peer) => `against ${peer}`)];
line(heading);
line(heading.map(() => "---"));
print("warm", warm);
print("cold", await best(ROUNDS.cold, (input, decoder) => inFreshBrowser((page) => measure(page, input, decoder))));
site.close();
