// What the tests share.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { test as base, expect, type Page } from "@playwright/test";

export { expect };

/** Every test also fails if the page throws, or asks for anything outside its own folder. */
export const test = base.extend({
  page: async ({ page, baseURL }, use) => {
    const troubles: string[] = [];
    page.on("pageerror", (error) => troubles.push(error.message));
    page.on("request", (request) => {
      const url = request.url();
      if (!url.startsWith(`${baseURL}`) && !url.startsWith("blob:")) troubles.push(url);
    });
    await use(page);
    expect(troubles).toEqual([]);
  },
});

export type Query = Record<string, string>;

export const address = (view: string, query: Query = {}): string => `#${view}?${new URLSearchParams(query)}`;

export async function open(page: Page, view: string, query?: Query): Promise<void> {
  await page.goto(`./${address(view, query)}`);
}

export const field = (page: Page, name: string) => page.getByRole("textbox", { name, exact: true });
export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
export const checkbox = (page: Page, name: string) => page.getByRole("checkbox", { name });
export const box = (page: Page) => page.getByLabel("Your answer");
export const score = (page: Page) => page.getByRole("definition");
export const hints = (page: Page) => page.getByRole("list", { name: "Hints" }).getByRole("listitem");
export const cards = (page: Page) => page.getByRole("toolbar", { name: "Cards" }).getByRole("button");
export const result = (page: Page) => page.locator(".result");

export const openRules = (page: Page) => page.locator(".rules summary").click();
export const goTo = (page: Page, view: string) => page.getByRole("link", { name: view, exact: true }).click();

/** Of equal keys or cards, the first is tapped. */
export async function tap(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) await button(page, key).first().click();
}

/** Text as the command prints it. */
export const ascii = (text: string): string =>
  text.replaceAll("×", "*").replaceAll("÷", "/").replaceAll("−", "-").replaceAll("√", "sqrt");

/** Integers from `least` to `most`, the same on every run. */
export function dice(seed: number): (least: number, most: number) => number {
  let state = seed;
  return (least, most) => {
    state = (state * 48271) % (2 ** 31 - 1);
    return least + (state % (most - least + 1));
  };
}

export function gzippedBytes(): number {
  const entries = readdirSync("dist", { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile()).map((file) => join(file.parentPath, file.name));
  return files.reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0);
}
