// Times the built page as a user meets it, and prints a table.

import { join } from "node:path";
import { chromium } from "@playwright/test";
import { launchOptions, root, serve } from "../server.js";

const JUMPS = 60;

const site = await serve(join(root, "dist"));

/** Follows links to packets all over the stream. Each is timed until the inspector shows that packet. */
async function reachPackets(jumps) {
  const total = Number(document.querySelector("[role=option]").ariaSetSize);
  const times = [];
  for (let jump = 1; jump <= jumps; jump++) {
    const number = Math.floor(total * ((jump * 0.618) % 1));
    const start = performance.now();
    location.hash = location.hash.replace(/packet=\d+/, `packet=${number}`);
    await new Promise((done) => {
      const isShown = () => document.querySelector(".inspector .type").textContent === `packet ${number.toLocaleString("en")}`;
      new MutationObserver(() => isShown() && done()).observe(document.body, { characterData: true, subtree: true });
    });
    times.push(performance.now() - start);
    await new Promise((done) => setTimeout(done, 100));
  }
  return times.toSorted((a, b) => a - b);
}

console.log("\n| Reaching a packet in the page, ms | median | worst |\n| --- | --- | --- |");
for (const input of ["large-text", "large-noise"]) {
  const browser = await chromium.launch(launchOptions);
  const page = await browser.newPage();
  await page.goto(site.url);
  await page.locator("input[type=file]").first().setInputFiles(join(root, `target/bench/${input}.swf`));
  await page.getByRole("button", { name: "Sizes" }).click();
  await page.locator(".treemap").waitFor({ timeout: 120_000 });
  await page.getByRole("button", { name: "Packets" }).click();
  await page.getByRole("option", { selected: true }).waitFor();
  const times = await page.evaluate(reachPackets, JUMPS);
  console.log(`| ${input} (100 MB) | ${times[JUMPS / 2].toFixed(0)} | ${times.at(-1).toFixed(0)} |`);
  await browser.close();
}
site.close();
