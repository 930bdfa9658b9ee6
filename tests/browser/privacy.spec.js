import { serve } from "../server.js";
import { expect, test } from "./explorer.js";
import { hostileMovie, tour } from "./tour.js";

/** Another origin, which only counts what reaches it. */
const listen = () => serve("nowhere");

test("a movie full of URLs and markup causes no request and runs no script in any view", async ({ explorer, page, context, site }) => {
  const elsewhere = await listen();
  const seen = [];
  await page.waitForLoadState("networkidle");
  const before = site.requests.length;
  context.on("request", (request) => seen.push(request.url()));
  page.on("dialog", (dialog) => seen.push(dialog.message()));
  await tour(explorer, hostileMovie(elsewhere.url), async (view) => expect(await page.title(), view).not.toBe("ran"));
  // A browser may fetch the icon again when the address changes. That request has no fragment.
  const requests = [...seen, ...site.requests.slice(before), ...elsewhere.requests];
  expect(requests.filter((line) => !/^(blob|data):|\/icon-\w+\.svg$/.test(line))).toEqual([]);
  elsewhere.close();
});

test("the browser keeps the page and its worker from any other origin", async ({ page, site }) => {
  const elsewhere = await listen();
  const started = page.waitForEvent("worker");
  await page.goto(site.url);
  for (const scope of [page, await started]) {
    expect(await scope.evaluate((url) => fetch(url, { mode: "no-cors" }).then(() => "sent", () => "refused"), elsewhere.url)).toBe("refused");
  }
  expect(elsewhere.requests).toEqual([]);
  await fetch(elsewhere.url);
  expect(elsewhere.requests).toHaveLength(1);
  elsewhere.close();
});
