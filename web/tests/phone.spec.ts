// Everything can be tapped on a small phone, and nothing moves under the finger.

import type { Page } from "@playwright/test";
import { box, button, cards, expect, field, hints, open, result, tap, test } from "./support";

test.use({ viewport: { width: 320, height: 568 }, hasTouch: true });

/** Where some buttons stand in the document. */
function places(page: Page, selector: string): Promise<number[][]> {
  return page
    .locator(selector)
    .evaluateAll((all: HTMLElement[]) => all.map((it) => [it.offsetLeft, it.offsetTop]));
}

test("a puzzle can be tapped", async ({ page }) => {
  await open(page, "solve", { game: "countdown" });
  await tap(page, "25", "50", "9", "Delete", "3", "Tap the target", "7", "9", "Delete", "8");
  await expect(field(page, "Numbers")).toHaveValue("25 50 3");
  await expect(result(page)).toContainText("78 = 25 + 50 + 3");
});

test("the keypad shows its field, and returns to the numbers with a new game", async ({ page }) => {
  await open(page, "solve");
  await tap(page, "Tap the target");
  await expect(field(page, "Target")).toHaveClass("active");
  await page.getByLabel("Game").selectOption("countdown");
  await expect(field(page, "Numbers")).toHaveClass("active");
  await tap(page, "100");
  await expect(field(page, "Numbers")).toHaveValue("100");
});

test("the keypad keeps still under long text and under a message", async ({ page }) => {
  await open(page, "solve", { numbers: "10 20 30 40 50 6" });
  await expect(button(page, "Clear")).toBeVisible();
  const before = await places(page, ".keypad button");
  await tap(page, "0", "0", "0", "Fraction stroke", "0");
  await expect(page.locator("#keypad-fault")).not.toBeEmpty();
  expect(await places(page, ".keypad button")).toEqual(before);
});

test("an expression can be tapped, and Delete takes back a whole card", async ({ page }) => {
  await open(page, "practise", { numbers: "100 3 1 1 2 2", target: "301", game: "countdown" });
  await tap(page, "3", "Add", "100", "Delete");
  await expect(box(page)).toHaveValue("3 + ");
  await tap(page, "Delete");
  await expect(box(page)).toHaveValue("3");
  await tap(page, "Multiply", "100", "Add", "1");
  await expect(page.getByRole("button", { name: "used" })).toHaveText(["100", "3", "1"]);
  await tap(page, "Check");
  await expect(result(page)).toContainText("Right.3 × 100 + 1");
});

test("an operator after a step goes on from its result", async ({ page }) => {
  await open(page, "practise", { numbers: "4444", target: "42", game: "four-fours" });
  await tap(
    page,
    "4",
    "4",
    "Add",
    "Square root",
    "4",
    "Close bracket",
    "Equals",
    "Subtract",
    "4",
    "Equals",
    "Check",
  );
  await expect(result(page)).toContainText("Right.44 + sqrt(4) = 46\n46 − 4 = 42");
});

test("steps can be tapped, with each result as a card, while every key keeps still", async ({ page }) => {
  await open(page, "practise", { numbers: "3 3 8 8" });
  await expect(cards(page)).toHaveCount(4);
  const before = await places(page, ".result button");
  await tap(page, "8", "Divide", "3", "Equals", "New line");
  await expect(cards(page)).toHaveText(["8/3", "3", "8", "8"]);
  await expect(button(page, "8, used")).toHaveCount(1);
  await tap(page, "Hint");
  await expect(hints(page)).toHaveCount(1);
  await tap(page, "3", "Subtract", "8/3", "Equals", "Check");
  await expect(result(page)).toContainText("Not yet");
  await tap(page, "8", "Divide", "1/3", "Equals");
  await expect(box(page)).toHaveValue("8 ÷ 3 = 8/3\n3 − (8/3) = 1/3\n8 ÷ (1/3) = 24");
  expect(await places(page, ".result button")).toEqual(before);
  await tap(page, "Check");
  await expect(result(page)).toContainText("Right.");
});
