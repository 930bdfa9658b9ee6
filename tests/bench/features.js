// The command's features that are timed, and for each whether its output for the usual movie is right.

import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { inflateSync } from "node:zlib";
import { input, lines, output, packlens } from "./common.js";

const movie = readFileSync(input("usual.fws"));
const body = movie.subarray(8);
const { fields } = JSON.parse(output(packlens, "check", "--json", input("usual.zws")));
const grouped = (number) => number.toLocaleString("en");
const matches = (bytes, pattern) => [...bytes.toString("latin1").matchAll(pattern)];

/** Gives xz the stream of a ZWS file, under the header of an `.lzma` file of unknown size. */
function unpackedByXz(zws) {
  const stream = Buffer.concat([zws.subarray(12, 17), Buffer.alloc(8, 0xff), zws.subarray(17)]);
  return execFileSync("xz", ["-dc", "--format=lzma"], { input: stream, maxBuffer: 1 << 30 });
}

function endOfPackets(printed) {
  const [, offset, length] = matches(printed.subarray(-200), / ([\dA-F]{8}) +(\d+) /g).at(-1);
  return parseInt(offset, 16) + Number(length);
}

/** Each block of bytecode is extracted as it is. */
function holdsTheCode(folder) {
  const files = readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
  const code = files.filter((path) => path.endsWith(".abc") && statSync(path).isFile());
  return code.length > 0 && code.every((path) => movie.includes(readFileSync(path)));
}

function areInTheMovie(printed) {
  const texts = printed.toString().trim().split("\n").map((line) => JSON.parse(line));
  const sample = texts.filter(({ text, path }, number) => number % 500 === 0 && /^[ -~]+$/.test(text) && !path.includes("DefineText"));
  return sample.length > 0 && sample.every(({ text }) => movie.includes(text) || movie.includes(text, 0, "utf16le"));
}

/** OUT stands for a folder, which for the usual movie is `folder`. */
export const features = (folder) => ({
  check: (printed) => printed.includes(`${grouped(movie.length)} bytes`),
  scan: (printed) => printed.includes(grouped(movie.length)),
  "fields --json": (printed) => lines(printed) === fields,
  packets: (printed) => endOfPackets(printed) === movie.length,
  "strings --json": areInTheMovie,
  "find --as text flash.events": (printed) => lines(printed) >= matches(movie, /flash\.events/gi).length,
  "find --as field FrameRate": (printed) => lines(printed) === 1,
  "extract -fo OUT": () => holdsTheCode(folder),
  "pack --as cws -o -": (cws) => inflateSync(cws.subarray(8)).equals(body),
  "pack --as zws -o -": (zws) => unpackedByXz(zws).equals(body),
});
