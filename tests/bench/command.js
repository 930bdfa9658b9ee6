// Times the command as a whole process, beside xz, and each of its features at two sizes.

import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root } from "../server.js";
import { check, hashOf, heading, input, output, packlens, race, ratios, row, sha256 } from "./common.js";
import { features } from "./features.js";

const ROUNDS = 5;
const USUAL = ["code", "media", "text"];
const scratch = mkdtempSync(join(tmpdir(), "packlens-"));
/** The system's, and a later one if set-up has found it. */
const xzs = [...new Set([process.env.SYSTEM_XZ ?? "xz", process.env.LATER_XZ].filter(Boolean))];
const version = (xz) => `xz ${execFileSync(xz, ["--version"]).toString().match(/\d[\d.]+/)}`;

/** What it prints is thrown away, so that no reader sets the pace. A few real tags have errors, which give status 1. */
function time(program, ...call) {
  const start = performance.now();
  const { status } = spawnSync(program, call, { stdio: "ignore" });
  check(`${program} ${call.join(" ")}`, status === 0 || status === 1, true);
  return performance.now() - start;
}

async function besideXz(name, ours) {
  const stream = join(scratch, `${name}.lzma`);
  time(packlens, "pack", input(`${name}.zws`), "--as", "lzma", "-fo", stream);
  for (const xz of xzs) check(xz, sha256(output(xz, "-dc", stream)), hashOf(`${name}.fws`, 8));
  check("unpack", sha256(output(packlens, "unpack", input(`${name}.zws`), "-o", "-")), hashOf(`${name}.fws`));
  return race([[packlens, ...ours], ...xzs.map((xz) => [xz, "-dc", stream])], ROUNDS, (call) => time(...call));
}

function bytekiller(name, decoder) {
  const [milliseconds, hash] = output(join(root, "target/release/bytekiller"), input(`${name}.pak`), decoder).toString().trim().split(" ");
  check(decoder, hash, hashOf(`${name}.raw`));
  return Number(milliseconds);
}

heading("Natively", "Against", "Mean", "Each input, with Packlens's time");
const [unpacking, checking, bits] = [[], [], []];
for (const name of USUAL) {
  unpacking.push(await besideXz(name, ["unpack", input(`${name}.zws`), "-o", "-"]));
  checking.push(await besideXz(name, ["check", input(`${name}.zws`)]));
  bits.push(await race(["packlens", "bits"], ROUNDS, (decoder) => bytekiller(name, decoder)));
}
ratios("`unpack` of a ZWS", xzs.map(version), USUAL, unpacking);
ratios("`check` of a ZWS", [`${version(xzs[0])}, which only unpacks`], USUAL, checking);
ratios("Bytekiller, against our own baseline", ["our loop that reads a bit at a time"], USUAL, bits);

heading("Deflate, natively", "zlib-rs inflates", "Tracing", "Ratio", "Slowest jump to a packet", "Index");
for (const name of [...USUAL, "large"]) {
  const run = () => output(join(root, "target/release/deflate"), input(`${name}.cws`)).toString().split(" ").map(Number);
  const runs = Array.from({ length: ROUNDS }, run);
  const [inflating, tracing, jump, index] = [0, 1, 2, 3].map((figure) => Math.min(...runs.map((figures) => figures[figure])));
  row(name, `${inflating.toFixed(0)} ms`, `${tracing.toFixed(0)} ms`, `${(inflating / tracing).toFixed(2)}x`, `${jump.toFixed(1)} ms`, `${index.toFixed(1)}% of the output`);
}

const size = (name) => `${(JSON.parse(output(packlens, "unpack", input(name), "-o", "/dev/null", "--json")).unpacked_size / 1e6).toFixed(0)} MB`;
heading("The command, ms", size("usual.zws"), size("tenfold.zws"), "Growth");
for (const [feature, isRight] of Object.entries(features(join(scratch, "usual.zws")))) {
  const call = (name) => [...feature.replace("OUT", join(scratch, name)).split(" "), input(name)];
  const [usual, tenfold] = await race(["usual.zws", "tenfold.zws"], 1, (name) => time(packlens, ...call(name)));
  check(feature, isRight(output(packlens, ...call("usual.zws"))), true);
  row(`\`${feature.replace(/ -f?o .*/, "")}\``, usual.toFixed(0), tenfold.toFixed(0), `${(tenfold / usual).toFixed(1)}x`);
}
check("The scan", output(packlens, "scan", "--json", input("folder")).toString().match(/"format":"cws"/g).length, 5000);
const [tenth, all] = await race(["folder/0", "folder"], ROUNDS, (name) => time(packlens, "scan", input(name)));
row("`scan` of 500 and 5,000 small files", tenth.toFixed(0), all.toFixed(0), `${(all / tenth).toFixed(1)}x`);
rmSync(scratch, { recursive: true });
