// Loads the page and its worker side by side, then hands over to Rust.

/**
 * @typedef {object} Page
 * @property {(options: { module_or_path: string }) => Promise<unknown>} default
 * @property {(workerScript: string, workerModule: WebAssembly.Module) => void} start
 */

/** Appended to the worker's bindings. The first message is the compiled module; Rust listens for the rest. */
const WORKER_START = "\nonmessage = ({ data }) => { wasm_bindgen.initSync({ module: data }); wasm_bindgen.serve(); };";

/**
 * Trunk puts no hash in a worker's file names, so a cached copy has to be revalidated.
 * @param {string} url
 * @returns {Promise<Response>}
 */
async function fetchFresh(url) {
  const response = await fetch(url, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${url}: status ${response.status}`);
  return response;
}

/** @returns {Promise<Page>} */
async function loadPage() {
  const { page: bindings, wasm } = /** @type {HTMLElement} */ (document.querySelector("script[data-page]")).dataset;
  /** @type {Page} */
  const page = await import(String(bindings));
  await page.default({ module_or_path: String(wasm) });
  return page;
}

try {
  const [page, bindings, module] = await Promise.all([
    loadPage(),
    fetchFresh("packlens-wasm.js").then((response) => response.text()),
    fetchFresh("packlens-wasm_bg.wasm")
      .then((response) => response.arrayBuffer())
      .then(WebAssembly.compile),
  ]);
  // Only a worker that starts from a blob is bound by the page's security policy.
  page.start(URL.createObjectURL(new Blob([bindings, WORKER_START], { type: "text/javascript" })), module);
} catch (error) {
  const message = document.body.appendChild(document.createElement("p"));
  message.className = "fatal";
  message.textContent = `Packlens could not start. It needs a current browser, and all its files on a web server. (${error})`;
}
