import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
const chromium = process.env.CHROMIUM ?? onPath.find(existsSync);
if (!chromium) throw new Error("the tests need `chromium` on PATH, or a browser's path in CHROMIUM");

// The page is served from a folder, as it must work from any.
const folder = "/any/folder/";
const baseURL = `http://localhost:4179${folder}`;

export default defineConfig({
  projects: [
    { name: "tests", testDir: "tests" },
    { name: "figures", testDir: "benches" },
  ],
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  timeout: 300_000,
  expect: { timeout: 60_000 },
  use: { baseURL, launchOptions: { executablePath: chromium } },
  webServer: { command: `vite preview --base ${folder} --port 4179 --strictPort`, url: baseURL },
});
