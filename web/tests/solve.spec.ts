// Solve.

import { checkbox, expect, field, open, openRules, result, test } from "./support";

test("typing gives the answer, how far off it is, and its steps", async ({ page }) => {
  await page.goto("./");
  await field(page, "Numbers").pressSequentially("13 7 5 2 = 33");
  await expect(field(page, "Target")).toHaveValue("33");
  await expect(result(page)).toContainText("1 above 33, proven best");
  await expect(result(page)).toContainText("34 = 13 + 7 × (5 − 2)");
  const steps = page.getByRole("list", { name: "Steps" }).getByRole("listitem");
  await expect(steps).toHaveText(["5 − 2 = 3", "7 × 3 = 21", "13 + 21 = 34"]);
  await field(page, "Target").fill("34");
  await expect(result(page)).toContainText("Exact");
  await field(page, "Target").fill("100000");
  await expect(result(page)).toContainText("No solution");
});

test("Four fours fills in its digits, and the nearest value is said to be an integer", async ({ page }) => {
  await open(page, "solve", { target: "31" });
  await page.getByLabel("Game").selectOption("four-fours");
  await expect(field(page, "Digits")).toHaveValue("4444");
  await expect(result(page)).toContainText("Exact31 =");
  await page.getByLabel("Game").selectOption("countdown");
  await expect(result(page)).toContainText("Make the integer that is nearest");
});

test("a target may be a fraction, and a number may repeat or take a double factorial", async ({ page }) => {
  await open(page, "solve", { numbers: "1 2", target: "1/2", goal: "exact" });
  await expect(result(page)).toContainText("Exact1/2 = 1 ÷ 2");
  await open(page, "solve", { numbers: "5", target: "15", goal: "exact" });
  await openRules(page);
  await checkbox(page, "Double factorials").check();
  await expect(result(page)).toContainText("Exact15 = 5!!");
  await open(page, "solve", { numbers: "4", target: "4/9", goal: "exact", "decimal-point": "true" });
  await expect(result(page)).toContainText("No solution");
  await checkbox(page, "Repeating decimals").check();
  await expect(result(page)).toContainText("Exact4/9 = .(4)");
});

test("a miss under the default bound says so", async ({ page }) => {
  await open(page, "solve", { numbers: "9 9", target: "5", goal: "exact", factorial: "true" });
  await expect(result(page)).toContainText("Proven with steps up to 10^38.");
  await open(page, "solve", { numbers: "1 1", target: "7", factorial: "true" });
  await expect(result(page)).toContainText("No solution");
  await expect(result(page)).not.toContainText("Proven with");
});

test("bad input gets the library's message beside its field", async ({ page }) => {
  const cases: [Record<string, string>, string, RegExp][] = [
    [{ numbers: "1 x 3" }, "Numbers", /“x” is not a number/],
    [{ numbers: "1,5 2" }, "Numbers", /ambiguous/],
    [{ numbers: "1 ".repeat(65) }, "Numbers", /more than 64/],
    [{ numbers: "1 0.5", target: "3", concat: "true" }, "Numbers", /cannot be written together/],
    [{ numbers: "1 2", target: "1/2" }, "Target", /exact/i],
    [{ "max-step": "0" }, "Largest step", /no bound on steps/],
  ];
  for (const [query, name, message] of cases) {
    await open(page, "solve", query);
    await expect(field(page, name)).toHaveAccessibleDescription(message);
    await expect(field(page, name)).toHaveAttribute("aria-invalid", "true");
  }
  await open(page, "solve", { game: "chess" });
  await expect(page.getByLabel("Game")).toHaveAccessibleDescription(/“chess” is not a game/);
});

test("text from the address stays text", async ({ page }) => {
  const markup = "<b/id=x>";
  for (const view of ["solve", "see", "practise"]) {
    for (const name of ["numbers", "game", "ops", markup, "__proto__", "constructor"]) {
      await open(page, view, { [name]: markup });
      await expect(page.locator(".fault:not(:empty)").first()).toBeVisible();
      await expect(page.locator("#x")).toHaveCount(0);
    }
  }
  await page.goto("./#%E0%A4%A?numbers=%E0%A4%A");
  await expect(field(page, "Numbers")).toHaveAccessibleDescription(/is not a number/);
});
