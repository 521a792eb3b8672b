// The controls for the rules show what holds, and say what is wrong beside it.

import { button, checkbox, expect, field, open, openRules, result, test } from "./support";

test("the rules show a game's settings, and the address only what differs", async ({ page }) => {
  await open(page, "solve", { numbers: "123456789", game: "century" });
  await openRules(page);
  await expect(result(page)).toContainText("Use every number once, in order");
  await expect(page.getByLabel("Write together")).toBeChecked();
  await page.getByLabel("Multiply").check();
  await expect(page).toHaveURL(/&ops=%2B-\*$/);
  await page.getByLabel("Multiply").uncheck();
  await expect(page).toHaveURL(/&game=century$/);
});

test("every rule option of the library has a control", async ({ page }) => {
  await open(page, "solve", { unknown: "1" });
  const message = await page.locator("#rules-fault").textContent();
  const names = message?.split("choose from ")[1]?.match(/[a-z-]+/g) ?? [];
  expect(names.length).toBeGreaterThan(10);
  for (const name of names) await expect(page.locator(`[name="${name}"]`).first(), name).toBeVisible();
  await button(page, "Reset the rules").click();
  await expect(page).toHaveURL(/#solve$/);
});

test("a checkbox that another rule overrules shows what holds, and why", async ({ page }) => {
  await open(page, "solve", { concat: "true", "with-ops": "+^" });
  await openRules(page);
  await expect(checkbox(page, "Keep the order")).toBeChecked();
  await expect(checkbox(page, "Keep the order")).toBeDisabled();
  await expect(checkbox(page, "Keep the order")).toHaveAccessibleDescription(
    /“Write together” keeps the order/,
  );
  await checkbox(page, "in any order").check();
  await expect(checkbox(page, "Keep the order")).not.toBeChecked();

  await expect(checkbox(page, "Power")).toBeChecked();
  await expect(checkbox(page, "Power")).toBeDisabled();
  await expect(checkbox(page, "Multiply")).not.toBeChecked();
  await expect(checkbox(page, "Multiply")).toHaveAccessibleDescription(/“Exactly these operators” decides/);
  await field(page, "Exactly these operators").clear();
  await expect(checkbox(page, "Multiply")).toBeChecked();

  await checkbox(page, "Left to right").check();
  await expect(checkbox(page, "Brackets")).not.toBeChecked();
});

test("a conflict is told beside the control last changed, in the page's own labels", async ({ page }) => {
  await page.setViewportSize({ width: 320, height: 568 });
  await open(page, "solve", { numbers: "1 2 3", target: "6", negation: "true" });
  await openRules(page);
  await page.getByLabel("A step may give").selectOption("positive");
  await expect(page.getByLabel("A step may give")).toHaveAccessibleDescription(
    /which “A step may give” forbids/,
  );
  await button(page, "Reset the rules").click();

  await checkbox(page, "in any order").check();
  await expect(checkbox(page, "in any order")).toHaveAccessibleDescription(
    /add “Write together”, or leave it out/,
  );
  await button(page, "Reset the rules").click();

  await field(page, "Exactly these operators").fill("*");
  for (const name of ["Exactly these operators", "Numbers"]) {
    await expect(field(page, name)).toHaveAccessibleDescription(/takes exactly 2 operators/);
  }
  await checkbox(page, "Multiply").uncheck();
  await expect(checkbox(page, "Multiply")).toHaveAccessibleDescription(/^× is among the operators to use/);
});

test("no message has a flag or a backtick of the command's", async ({ page }) => {
  const conflicts: Record<string, string>[] = [
    { "in-order": "true", concat: "true", "any-order": "true" },
    { use: "repeat", "in-order": "true" },
    { brackets: "false", "max-brackets": "1" },
    { "left-to-right": "true", brackets: "false" },
    { sqrt: "maybe" },
  ];
  for (const rules of conflicts) {
    await open(page, "solve", rules);
    await expect(result(page)).toContainText(/Correct what is marked.*“/);
    await expect(page.locator("main")).not.toContainText(/--[a-z]|`/);
    await button(page, "Reset the rules").click();
    await expect(result(page)).toContainText("Type or tap");
  }
});
