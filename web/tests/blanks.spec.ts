// Equations with blanks, in Solve.

import { checkbox, expect, field, open, result, tap, test } from "./support";

test("an equation that is typed among the numbers moves to its own field, and is filled", async ({
  page,
}) => {
  await open(page, "solve");
  await field(page, "Numbers").pressSequentially("3 _ 4 _ 5 = 17");
  await expect(field(page, "Equation")).toHaveValue("3 _ 4 _ 5 = 17");
  await expect(result(page)).toContainText("Exact3 × 4 + 5 = 17");
  await field(page, "Equation").fill("1 ? 1");
  await expect(field(page, "Equation")).toHaveAccessibleDescription(
    /^The equation “1 \? 1” needs “=” and a right side \(/,
  );
  await field(page, "Equation").fill("1 ? 1 = 5");
  await expect(result(page)).toContainText("No solution");
});

test("blanks take the numbers, and all the fillings are listed", async ({ page }) => {
  await open(page, "solve", { target: "_ + _ = _" });
  await expect(field(page, "Equation")).toHaveAccessibleDescription(/take 3 numbers.*“Numbers to use”/);
  await field(page, "Numbers").fill("2 3 5");
  await page.getByText("All solutions").click();
  const lines = page.getByRole("list", { name: "Solutions" }).getByRole("listitem");
  await expect(lines).toHaveText(["2 + 3 = 5", "3 + 2 = 5"]);
});

test("an equation can be tapped, and brackets are added on request", async ({ page }) => {
  await open(page, "solve");
  await tap(page, "Tap the target", "2", "Add", "5", "Blank", "4", "Equals", "2", "8");
  await expect(result(page)).toContainText("No solution");
  await checkbox(page, "Brackets may be added").check();
  await page.reload();
  await expect(result(page)).toContainText("(2 + 5) × 4 = 28");
});
