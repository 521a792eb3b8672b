// Practise.

import type { Page } from "@playwright/test";
import { button, expect, open, result, test } from "./support";

const HAND = { numbers: "4 5 6 10", game: "24" };
const box = (page: Page) => page.getByLabel("Your answer");
const score = (page: Page) => page.getByRole("definition");

test("a wrong answer is explained at its place, and a right one scores once", async ({ page }) => {
  await open(page, "practise", HAND);
  await box(page).fill("4 × 6 + 10 − 5 − 5");
  await box(page).press("Enter");
  await expect(box(page)).toHaveAccessibleDescription(/uses 5 twice; the hand has one/);
  expect(await page.locator(".written").innerHTML()).toBe("4 × 6 + 10 − 5 − <mark>5</mark>");

  await box(page).fill("<b id=x>");
  await button(page, "Check").click();
  await expect(page.locator(".written")).toHaveText("<b id=x>");

  await box(page).fill("4 * 5 + 10 - 6");
  await button(page, "Check").click();
  await expect(result(page)).toContainText("Right.");
  await page.reload();
  await expect(result(page)).toContainText("Right.");
  await expect(score(page)).toHaveText(["1 of 1", "1", "0"]);
  await button(page, "Reset the score").click();
  await expect(score(page)).toHaveText(["0 of 0", "0", "0"]);
});

test("Enter starts a new step until one reaches the target", async ({ page }) => {
  await open(page, "practise", HAND);
  await box(page).pressSequentially("4 * 5 = 20\n10 - 6 = 5\n20 + 5 = 24\n");
  await expect(result(page)).toContainText("Not yet");
  await box(page).clear();
  await box(page).pressSequentially("4 * 5 = 20\n10 - 6 = 4\n20 + 4 = 24\n");
  await expect(result(page)).toContainText("Right.");
});

test("an answer can be tapped", async ({ page }) => {
  await open(page, "practise", HAND);
  for (const key of ["4", "Add", "Delete", "Multiply", "5", "Add", "10", "Subtract", "6", "Check"]) {
    await button(page, key).click();
  }
  await expect(result(page)).toContainText("Right.4 × 5 + 10 − 6");
});

test("hints stop short of the last step, and giving up shows a way", async ({ page }) => {
  await open(page, "practise", { numbers: "3 3 8 8" });
  await button(page, "Hint").click({ clickCount: 3 });
  const hints = page.getByRole("list", { name: "Hints" }).getByRole("listitem");
  await expect(hints).toHaveText(["8 ÷ 3 = 8/3", "3 − 8/3 = 1/3"]);
  await expect(result(page)).toContainText("no more hints");
  await button(page, "Give up").click();
  await expect(result(page)).toContainText("One way: 8 ÷ (3 − 8 ÷ 3)");
  await expect(score(page)).toHaveText(["0 of 1", "0", "2"]);

  await page.keyboard.press("Enter");
  await expect(box(page)).toBeFocused();
  await expect(page).toHaveURL(/numbers=(?!3\+3\+8\+8)/);
  await page.goBack();
  await expect(result(page)).toContainText("One way: 8 ÷ (3 − 8 ÷ 3)");
});

test("every game deals", async ({ page }) => {
  await open(page, "practise");
  await expect(box(page)).toBeVisible();
  const options = await page.getByLabel("Game").getByRole("option").all();
  expect(options.length).toBeGreaterThan(5);
  for (let index = 0; index < options.length; index++) {
    await page.getByLabel("Game").selectOption({ index });
    await button(page, "Give up").click();
    await expect(result(page)).toContainText("One way:");
  }
});

test("a deal that cannot be made says why", async ({ page }) => {
  await open(page, "practise", { level: "1000.." });
  await expect(result(page)).toContainText("No new hand was found");
  await open(page, "practise", { level: "hard", game: "four-fours" });
  await expect(page.getByLabel("Difficulty")).toHaveAttribute("aria-invalid", "true");
});
