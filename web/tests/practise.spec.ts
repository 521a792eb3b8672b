// Practise.

import { box, button, expect, hints, open, result, score, test } from "./support";

const HAND = { numbers: "4 5 6 10", game: "24" };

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

test("Enter starts a new line after a right step, until the answer is whole", async ({ page }) => {
  await open(page, "practise", HAND);
  await box(page).pressSequentially("4 * 5 = 20\n10 - 6 = 5\n");
  await expect(result(page)).toContainText("Not yet: step 2");

  await open(page, "practise", { numbers: "4 6 1 1" });
  await expect(box(page)).toBeEmpty();
  await box(page).pressSequentially("4 * 6 = 24\n1 * 1 = 1\n24 * 1 = 24\n");
  await expect(result(page)).toContainText("Right.4 * 6 = 24\n1 * 1 = 1\n24 * 1 = 24");
});

test("hints follow the player's steps, and say when those lose the target", async ({ page }) => {
  await open(page, "practise", HAND);
  await box(page).fill("10 - 4 = 6\n5 +");
  await button(page, "Hint").click();
  await expect(hints(page)).toHaveText(["5 × 6 = 30"]);

  await box(page).fill("10 - 4 = 6\n6 * 6 = 36");
  await button(page, "Hint").click();
  await expect(result(page)).toContainText("your steps lose the target. Go back to 5, 6, 6");
  await expect(score(page)).toHaveText(["0 of 0", "0", "2"]);
});

test("a hint for an answer of one step gives its operator", async ({ page }) => {
  await open(page, "practise", { numbers: "100 3 1 1 2 2", target: "300", game: "countdown" });
  await button(page, "Hint").click();
  await expect(hints(page)).toHaveText(["□ × □ = 300"]);
});

test("hints never give the last step away, and giving up shows a way", async ({ page }) => {
  await open(page, "practise", { numbers: "3 3 8 8" });
  const steps = ["8 ÷ 3 = 8/3", "3 − 8/3 = 1/3", "□ ÷ □ = 24"];
  for (const count of [1, 2, 3, 3]) {
    await button(page, "Hint").click();
    await expect(hints(page)).toHaveText(steps.slice(0, count));
  }
  await button(page, "Give up").click();
  await expect(result(page)).toContainText("One way: 8 ÷ (3 − 8 ÷ 3)");
  await expect(score(page)).toHaveText(["0 of 1", "0", "3"]);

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
});

test("a game with no levels offers none, and still deals", async ({ page }) => {
  await open(page, "practise", { level: "hard", game: "four-fours" });
  await expect(box(page)).toBeVisible();
  await expect(page.getByLabel("Difficulty")).toBeDisabled();
  await page.getByLabel("Game").selectOption("24");
  await expect(page.getByLabel("Difficulty")).toHaveValue("hard");
});
