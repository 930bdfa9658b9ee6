// Times Packlens against other libraries, and Bytekiller against our own baseline, in Chromium.
// Every run's result is checked.

import { statSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { root, serve } from "../server.js";
import { SET, check, hashOf, heading, inFreshBrowser, input, race, ratios, row } from "./common.js";

const ROUNDS = { warm: 5, cold: 3 };
const USUAL = ["code", "media", "text"];
const body = (name) => hashOf(`${name}.fws`, 8);

/** `job` is a class of the wasm module. Without `expected`, the rivals' results have to agree with each other. */
const SUITES = [
  { work: "LZMA", job: "Decoding", extension: "zws", names: USUAL, peers: ["lzma-rust2", "lzma-rs"], expected: body, cold: true },
  { work: "Inflate", job: "Decoding", extension: "cws", names: USUAL, peers: ["DecompressionStream"], expected: body },
  { work: "Validating every field", job: "Reading", extension: "fws", names: ["code", "shapes"], peers: ["swf"], cold: true },
  { work: "Validating a million tiny tags", job: "Reading", extension: "fws", names: ["tiny"], peers: ["swf"] },
  { work: "Bytekiller, against our own baseline", job: "Unpacking", extension: "pak", names: USUAL, peers: ["a bit at a time"], expected: (name) => hashOf(`${name}.raw`) },
];

const folder = join(root, "target/bench");
writeFileSync(join(folder, "index.html"), "<!doctype html><title>Benchmark</title>");
const site = await serve(folder);

/** Runs in the page. */
async function runOnce([kind, file, rival]) {
  const wasm = await import("./packlens_bench.js");
  const { memory } = await wasm.default();
  const bytes = await (await fetch(file)).bytes();
  if (rival === "DecompressionStream") {
    const blob = new Blob([bytes.subarray(8)]);
    const start = performance.now();
    const output = await new Response(blob.stream().pipeThrough(new DecompressionStream("deflate"))).bytes();
    const milliseconds = performance.now() - start;
    return { milliseconds, result: new Uint8Array(await crypto.subtle.digest("SHA-256", output)).toHex() };
  }
  const job = new wasm[kind](bytes);
  const before = memory.buffer.byteLength;
  const start = performance.now();
  job.run(rival);
  const outcome = { milliseconds: performance.now() - start, grown: memory.buffer.byteLength - before, result: job.result() };
  job.free();
  return outcome;
}

async function times(suite, rounds, evaluate) {
  const all = [];
  for (const name of suite.names) {
    let expected = suite.expected?.(name);
    const time = async (rival) => {
      const { milliseconds, result } = await evaluate([suite.job, `${SET}/${name}.${suite.extension}`, rival]);
      check(`${rival} on ${name}`, result, (expected ??= result));
      return milliseconds;
    };
    all.push(await race(["packlens", ...suite.peers], rounds, time));
  }
  return all;
}

const megabytes = ({ grown }) => (grown / 1e6).toFixed(1);
const cold = (call) => inFreshBrowser(site.url, (page) => page.evaluate(runOnce, call));

console.log(`\nChromium ${await inFreshBrowser(site.url, (_, browser) => browser.version())}, ${cpus().length} cores of ${cpus()[0].model}`);
heading("In wasm", "Against", "Mean", "Each input, with Packlens's time");
for (const suite of SUITES) {
  const warm = await inFreshBrowser(site.url, (page) => times(suite, ROUNDS.warm, (call) => page.evaluate(runOnce, call)));
  ratios(`${suite.work}, warm`, suite.peers, suite.names, warm);
  if (suite.cold) ratios(`${suite.work}, cold`, suite.peers, suite.names, await times(suite, ROUNDS.cold, cold));
}

heading("In wasm", "Figure");
for (const name of ["code", "shapes"]) {
  const ours = await cold(["Reading", `${SET}/${name}.fws`, "packlens"]);
  const theirs = await cold(["Reading", `${SET}/${name}.fws`, "swf"]);
  row(`Memory taken by validating ${name}`, `${megabytes(ours)} MB; the swf crate takes ${megabytes(theirs)} MB`);
}
for (const query of ["zebra crossing", "de ad ?? ef"]) {
  const time = (page) => async () => (await page.evaluate(runOnce, ["Searching", `${SET}/code.fws`, query])).milliseconds;
  const [milliseconds] = await inFreshBrowser(site.url, (page) => race([query], ROUNDS.warm, time(page)));
  row(`Searching code for \`${query}\``, `${(statSync(input("code.fws")).size / milliseconds / 1e6).toFixed(1)} GB/s`);
}
site.close();
