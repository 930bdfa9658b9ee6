// Node's entry. It loads the wasm from disk at once, so `init` is not needed there.

import { readFileSync } from "node:fs";
import { initSync } from "./packlens.js";

initSync({ module: readFileSync(new URL("packlens_bg.wasm", import.meta.url)) });

export * from "./packlens.js";
export { default } from "./packlens.js";
