import axe from "axe-core";
import { expect, test } from "./explorer.js";
import { hostileMovie, tour } from "./tour.js";

for (const [colorScheme, width] of [["light", 1440], ["dark", 390]]) {
  test(`axe finds nothing in any view, ${colorScheme} and ${width} pixels wide`, async ({ explorer, page }) => {
    test.slow();
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.setViewportSize({ width, height: 900 });
    await page.evaluate(axe.source);
    const violations = [];
    await tour(explorer, hostileMovie("http://example.org/"), async (view) => {
      const found = await page.evaluate(async () => (await window.axe.run({ resultTypes: ["violations"] })).violations);
      violations.push(...found.map(({ id, nodes: [node] }) => `${view}: ${id} at ${node.target} ${node.any[0]?.message}`));
      expect(await page.evaluate(() => document.documentElement.scrollWidth), view).toBeLessThanOrEqual(width);
    });
    expect(violations).toEqual([]);
  });
}
