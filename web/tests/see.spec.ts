// See, and its worksheet.

import { button, expect, field, open, result, test } from "./support";

test("a tap shows how a target is made, and a reload keeps it", async ({ page }) => {
  await open(page, "see", { numbers: "1 2 5 8" });
  await expect(result(page)).toContainText("69 of 100 can be made");
  await button(page, "52, out of reach").click();
  await expect(page.getByRole("status")).toHaveText("52 cannot be made");
  await button(page, "81").click();
  await expect(page).toHaveURL(/target=81/);
  await page.reload();
  await expect(page.getByRole("status")).toContainText(/^81 = .*80 .*= 81$/);
  await page.getByRole("link", { name: "Solve" }).click();
  await expect(result(page)).toContainText("Exact81 =");
});

test("the range can be chosen, up to a limit", async ({ page }) => {
  await open(page, "see", { numbers: "2 3", from: "-1", to: "5" });
  await expect(page.locator(".reached")).toHaveText(["−1", "1", "5"]);
  await field(page, "Last target").fill("1000000000");
  await expect(field(page, "Last target")).toHaveAccessibleDescription(/1 to 2000 targets/);
});

test("it prints as a worksheet, with answers on request", async ({ page }) => {
  await open(page, "see", { numbers: "2 3" });
  await page.emulateMedia({ media: "print" });
  await expect(page.getByRole("heading")).toHaveText("Make each number from 2, 3");
  await expect(page.getByRole("listitem")).toHaveText(["1 =", "5 =", "6 ="]);
  await expect(page.getByRole("button")).toHaveCount(0);

  await page.emulateMedia({ media: "screen" });
  await page.getByLabel("With answers").check();
  await page.emulateMedia({ media: "print" });
  await expect(page.getByRole("listitem").last()).toHaveText("6 = 2 × 3");
});
