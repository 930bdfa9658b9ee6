// Loads the page and its worker side by side, then hands over to Rust.

/**
 * @typedef {object} Page
 * @property {(options: { module_or_path: string | ArrayBuffer }) => Promise<unknown>} default
 * @property {(workerScript: string, workerModule: WebAssembly.Module) => void} start
 */

/** Appended to the worker's bindings. The first message is the compiled module; Rust listens for the rest. */
const WORKER_START = "\nonmessage = ({ data }) => { wasm_bindgen.initSync({ module: data }); wasm_bindgen.serve(); };";

/**
 * A file of the site. `packlens.html` holds each in an element of that name, in Base64.
 * @param {string} name
 * @returns {Promise<ArrayBuffer>}
 */
async function load(name) {
  const held = document.getElementById(name)?.textContent;
  if (held) return Uint8Array.from(atob(held), (letter) => letter.charCodeAt(0)).buffer;
  // Trunk puts no hash in a worker's file names, so a cached copy has to be revalidated.
  const response = await fetch(name, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name}: status ${response.status}`);
  return response.arrayBuffer();
}

/** @returns {Promise<Page>} */
async function loadPage() {
  const { page: bindings, wasm } = /** @type {HTMLElement | null} */ (document.querySelector("script[data-page]"))?.dataset ?? {};
  /** @type {Page} */
  const page = bindings ? await import(bindings) : Reflect.get(globalThis, "packlensPage");
  await page.default({ module_or_path: wasm ?? (await load("page.wasm")) });
  return page;
}

try {
  const [page, bindings, module] = await Promise.all([
    loadPage(),
    load("packlens-wasm.js"),
    load("packlens-wasm_bg.wasm").then(WebAssembly.compile),
  ]);
  // Only a worker that starts from a blob is bound by the page's security policy.
  page.start(URL.createObjectURL(new Blob([bindings, WORKER_START], { type: "text/javascript" })), module);
} catch (error) {
  const message = document.createElement("p");
  document.body.replaceChildren(message);
  message.className = "fatal";
  message.textContent = `Packlens could not start. It needs a current browser, and all its files on a web server. (${error})`;
}
