// Times Packlens and its peers in Chromium, interleaved, and prints tables. Every run's result is checked.

import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { launchOptions, root, serve } from "../server.js";

const ROUNDS = { warm: 7, cold: 3 };

const folder = join(root, "target/bench");
const movie = (input) => readFileSync(join(folder, `${input}.fws`));

/** `job` is a class of the wasm module. Without `expected`, the rivals' results have to agree with each other. */
const SUITES = [
  {
    title: "LZMA in wasm, MB/s of output",
    job: "Decoding",
    extension: "swf",
    inputs: ["code", "media", "text"],
    rivals: ["packlens", "lzma-rust2", "lzma-rs"],
    expected: (input) => createHash("sha256").update(movie(input).subarray(8)).digest("hex"),
  },
  {
    title: "Reading every field in wasm, MB/s",
    job: "Reading",
    extension: "fws",
    inputs: ["code", "shapes"],
    rivals: ["packlens", "swf"],
  },
];

writeFileSync(join(folder, "index.html"), "<!doctype html><title>Benchmark</title>");
const site = await serve(folder);

async function inFreshBrowser(task) {
  const browser = await chromium.launch(launchOptions);
  const page = await browser.newPage();
  await page.goto(site.url);
  const result = await task(page, browser);
  await browser.close();
  return result;
}

function runOnce(page, suite, input, rival) {
  return page.evaluate(
    async ([kind, file, name]) => {
      const wasm = await import("./packlens_bench.js");
      await wasm.default();
      const job = new wasm[kind](await (await fetch(file)).bytes());
      const start = performance.now();
      job.run(name);
      const outcome = { milliseconds: performance.now() - start, result: job.result() };
      job.free();
      return outcome;
    },
    [suite.job, `${input}.${suite.extension}`, rival],
  );
}

/** For each input, each rival's best speed. */
async function bestSpeeds(suite, rounds, run) {
  const speeds = [];
  for (const input of suite.inputs) {
    const [best, size] = [suite.rivals.map(() => 0), movie(input).length];
    let expected = suite.expected?.(input);
    for (let round = 0; round < rounds; round++) {
      for (const [column, rival] of suite.rivals.entries()) {
        const { milliseconds, result } = await run(input, rival);
        if (result !== (expected ??= result)) throw new Error(`${rival} gives ${result} for ${input}, not ${expected}`);
        best[column] = Math.max(best[column], size / milliseconds / 1000);
      }
    }
    speeds.push(best);
  }
  return speeds;
}

const line = (cells) => console.log(`| ${cells.join(" | ")} |`);

function printRows(suite, state, speeds) {
  const mean = (column) => speeds.reduce((product, row) => product * row[column], 1) ** (1 / speeds.length);
  const names = [...suite.inputs.map((input) => `${input} (${(movie(input).length / 1e6).toFixed(1)} MB)`), "**geometric mean**"];
  for (const [index, [ours, ...peers]] of [...speeds, suite.rivals.map((_, column) => mean(column))].entries()) {
    const ratios = peers.map((peer) => `${(ours / peer).toFixed(2)}x`);
    line([`${state}, ${names[index]}`, ...[ours, ...peers].map((speed) => speed.toFixed(0)), ...ratios]);
  }
}

console.log(`\nChromium ${await inFreshBrowser((_, browser) => browser.version())}, ${cpus().length} cores of ${cpus()[0].model}`);
for (const suite of SUITES) {
  const heading = [suite.title, ...suite.rivals, ...suite.rivals.slice(1).map((peer) => `against ${peer}`)];
  console.log();
  line(heading);
  line(heading.map(() => "---"));
  const warm = (page) => bestSpeeds(suite, ROUNDS.warm, (input, rival) => runOnce(page, suite, input, rival));
  printRows(suite, "warm", await inFreshBrowser(warm));
  const cold = (input, rival) => inFreshBrowser((page) => runOnce(page, suite, input, rival));
  printRows(suite, "cold", await bestSpeeds(suite, ROUNDS.cold, cold));
}
site.close();
