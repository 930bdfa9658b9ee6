import { defineConfig } from "@playwright/test";
import { launchOptions } from "../server.js";

export default defineConfig({
  outputDir: "../../target/browser/results",
  reporter: "list",
  forbidOnly: true,
  timeout: 60_000,
  expect: { timeout: 15_000 },
  use: { launchOptions, actionTimeout: 15_000, viewport: { width: 1440, height: 900 }, permissions: ["clipboard-read", "clipboard-write"] },
});
