// Searches that are too long or too large.

import type { Page } from "@playwright/test";
import { button, expect, field, gzippedBytes, open, result, test } from "./support";

const HARD = { numbers: "10 38 6 18 9 33 30 32 26 15 47 41", target: "2050529426331", goal: "nearest" };
const LARGE = { numbers: "10 38 6 18 9 33 30 32 26 15", target: "2050529426" };

async function goesOn(page: Page): Promise<void> {
  await field(page, "Numbers").fill("4 6 = 24");
  await expect(result(page)).toContainText("24 = 4 × 6");
}

test("a long search shows the best so far, and Stop gives a way to make it", async ({ page }) => {
  await open(page, "solve", HARD);
  await expect(page.getByRole("progressbar")).toBeVisible();
  await expect(result(page)).toContainText(/Best so far, not proven: \d+/);
  await button(page, "Stop").click();
  await expect(result(page)).toContainText(/StoppedBest so far, not proven: \d+ = .*47.*nothing is proven/);
  await expect(result(page)).not.toContainText(/Exact|proven best/);
  await button(page, "Search again").click();
  await expect(page.getByRole("progressbar")).toBeVisible();
  await goesOn(page);
});

test("stopping the list of solutions leaves the answer proven", async ({ page }) => {
  await open(page, "solve", { numbers: "1 2 3 4 5 6 7 8 9 10 11 12", target: "100" });
  await page.getByText("All solutions").click();
  await button(page, "Stop").click();
  await expect(result(page)).toContainText(/^Exact100 =.*Stopped.*the answer above still holds/);
  await expect(result(page)).not.toContainText(/not proven|nothing is proven/);
});

test("a failed download says so, and can be tried again", async ({ page }) => {
  await page.route("**/*.wasm", (route) => route.abort(), { times: 1 });
  await open(page, "solve");
  await expect(page.getByRole("alert")).toContainText("numgame could not be loaded");
  await expect(page.getByText("Loading")).toHaveCount(0);
  await button(page, "Try again").click();
  await goesOn(page);
});

test("a search that passes its share of memory is a message", async ({ page }) => {
  await page.addInitScript(() => Object.defineProperty(navigator, "deviceMemory", { value: 0.01 }));
  await open(page, "solve", LARGE);
  await expect(result(page)).toContainText(/Out of memory.*Nothing is proven/);
  await goesOn(page);
});

test("so is memory that the browser refuses", async ({ playwright, launchOptions, baseURL }) => {
  const args = ["--js-flags=--wasm-max-mem-pages=250"];
  const browser = await playwright.chromium.launch({ ...launchOptions, args });
  const page = await browser.newPage({ baseURL });
  await open(page, "solve", LARGE);
  await expect(result(page)).toContainText(/Out of memory.*Nothing is proven/);
  await goesOn(page);
  await browser.close();
});

test("the page is under 600 kB gzipped", () => {
  expect(gzippedBytes()).toBeLessThan(600_000);
});
