// Times the npm package in Node, from the bytes to the result.

import { readFileSync } from "node:fs";
import { open } from "../../target/package/npm/node.js";
import { check, hashOf, heading, input, race, row, sha256 } from "./common.js";

const CALLS = {
  "unpack()": (file) => file.unpack(),
  "findings()": (file) => file.findings(),
  'fields("movie", 100000)': (file) => file.fields("movie", 100_000),
  "packets(0, 1000)": (file) => file.packets(0, 1000),
};

check("unpack", sha256(open(readFileSync(input("code.zws"))).unpack()), hashOf("code.fws"));
heading("The npm package in Node, ms", "code", "media", "text");
for (const [name, call] of Object.entries(CALLS)) {
  const times = await race(["code", "media", "text"], 2, (kind) => {
    const [bytes, start] = [readFileSync(input(`${kind}.zws`)), performance.now()];
    const file = open(bytes);
    call(file);
    file.free();
    return performance.now() - start;
  });
  row(`\`open\` and \`${name}\``, ...times.map((time) => time.toFixed(0)));
}
