// Times the npm package in Node, from the bytes to the result.

import { readFileSync } from "node:fs";
import { open } from "../../target/package/npm/node.js";
import { check, hashOf, heading, input, output, packlens, race, row, sha256 } from "./common.js";

/** Each call, and whether its result for a kind of input is right. */
const CALLS = {
  "unpack()": [(file) => file.unpack(), (movie, kind) => sha256(movie) === hashOf(`${kind}.fws`)],
  "findings()": [(file) => file.findings(), (findings, kind) => findings.length === checked(kind).findings.length],
  'fields("movie", 100000)': [(file) => file.fields("movie", 100_000), (fields) => fields[0].path === "movie/Header/Signature"],
  "packets(0, 1000)": [(file) => file.packets(0, 1000), (packets, kind) => startsWith(kind, packets.flatMap(({ bytes }) => bytes))],
};

const checked = (kind) => JSON.parse(output(packlens, "check", "--json", input(`${kind}.zws`)));
const startsWith = (kind, bytes) => bytes.length >= 1000 && readFileSync(input(`${kind}.fws`)).indexOf(Buffer.from(bytes)) === 8;

heading("The npm package in Node, ms", "code", "media", "text");
for (const [name, [call, isRight]] of Object.entries(CALLS)) {
  const times = await race(["code", "media", "text"], 2, (kind) => {
    const [bytes, start] = [readFileSync(input(`${kind}.zws`)), performance.now()];
    const file = open(bytes);
    const [result, milliseconds] = [call(file), performance.now() - start];
    file.free();
    check(`${name} of ${kind}`, isRight(result, kind), true);
    return milliseconds;
  });
  row(`\`open\` and \`${name}\``, ...times.map((time) => time.toFixed(0)));
}
