// Times the Amiga's packers beside libancient, and the search for their streams.

import { spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root } from "../server.js";
import { check, geometricMean, heading, input, output, packlens, race, row } from "./common.js";

const ROUNDS = 20;
const TURNS = 5;
/** One file for each LZ decoder that both have. */
const DECODERS = {
  PowerPacker: "test_C1.pp",
  "RNC 1": "test_C1.rnc1",
  "RNC 2": "test_C1.rnc2",
  "RNC 1, old": "test_C1.rnc1old",
  Imploder: "test_C1.imp",
  "Crunch-Mania": "test_C1.crm",
  "Crunch-Mania, LZH": "test_C1_lz.crm",
  S300: "test_C1.pack300_0",
  S310: "test_C1.pack310",
  S400: "test_C1.packpre400",
  S401: "test_C1.pack401",
  S403: "test_C1.pack402",
  S404: "test_C1.pack410",
  "Turbo Packer": "test_C1.tpwm",
  BLZW: "test_C1_blzw.xpkf",
  FAST: "test_C1_fast.xpkf",
  MASH: "test_C1_mash.xpkf",
  NUKE: "test_C1_nuke.xpkf",
  RAKE: "test_C1_rake.xpkf",
  SHRI: "test_C1_shri.xpkf",
  SQSH: "test_C1_sqsh.xpkf",
};
const corpus = process.env.PACKLENS_CORPUS;
const scratch = mkdtempSync(join(tmpdir(), "packlens-"));
const table = (text, separator) => text.toString().trim().split("\n").map((line) => line.split(separator));

function besideAncient(ancient) {
  const answers = new Map(table(readFileSync(join(corpus, "amiga.tsv")), "\t").map(([name, size, hash]) => [name, { size, hash }]));
  const names = Object.values(DECODERS);
  const sides = [
    [join(root, "target/release/amiga"), (hash, answer) => hash === answer.hash],
    // It keeps the zero that S310 pads its data with.
    [ancient, (size, answer) => [0, 1].includes(size - answer.size)],
  ];
  const best = sides.map(() => names.map(() => Infinity));
  for (let turn = 0; turn < TURNS; turn++) {
    for (const [side, [program, isRight]] of sides.entries()) {
      const results = table(output(program, ROUNDS, ...names.map((name) => join(corpus, "amiga", name))), " ");
      for (const [index, name] of names.entries()) {
        check(`${program} ${name}`, isRight(results[index]?.[1], answers.get(name)), true);
        best[side][index] = Math.min(best[side][index], results[index][0]);
      }
    }
  }
  heading("Amiga packers, natively", "MB/s", "libancient", "Ratio");
  const [ours, theirs] = best;
  const ratios = names.map((_, index) => theirs[index] / ours[index]);
  for (const [index, decoder] of Object.keys(DECODERS).entries()) {
    const speed = (times) => (answers.get(names[index]).size / times[index] / 1000).toFixed(0);
    row(decoder, speed(ours), speed(theirs), `${ratios[index].toFixed(1)}x`);
  }
  row("Mean", "", "", `**${geometricMean(ratios).toFixed(1)}x**`);
}

const ancient = join(scratch, "ancient");
if (spawnSync("c++", ["-O2", "-std=c++17", join(import.meta.dirname, "ancient.cpp"), "-lancient", "-o", ancient]).status === 0) {
  besideAncient(ancient);
} else {
  console.log("\nSKIPPED: the Amiga packers. Their benchmark needs a C++ compiler and libancient (Debian's libancient-dev).");
}

heading("Searching for streams and files, natively", "MB/s");
const haystacks = { "Random bytes": randomBytes(100e6), "Movies' code, without its header": readFileSync(input("code.fws")).subarray(8) };
for (const [name, bytes] of Object.entries(haystacks)) {
  const file = join(scratch, "haystack");
  writeFileSync(file, bytes);
  const [time] = await race([file], TURNS, () => {
    const start = performance.now();
    check(name, JSON.parse(output(packlens, "check", file, "--json")).format, "unknown");
    return performance.now() - start;
  });
  row(name, (statSync(file).size / time / 1000).toFixed(0));
}
rmSync(scratch, { recursive: true });
