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

test("the worksheet says what it leaves out, and its answers print alone", async ({ page }) => {
  await page.addInitScript(() => {
    window.print = () =>
      sessionStorage.setItem("printed", document.querySelector(".worksheet")?.textContent ?? "");
  });
  await open(page, "see", { numbers: "2 3", to: "8" });
  await page.emulateMedia({ media: "print" });
  await expect(page.getByRole("heading")).toHaveText("Make each number from 2, 3");
  await expect(page.getByRole("cell")).toHaveText(["1 =", "5 =", "6 ="]);
  await expect(page.getByText("Left out")).toHaveText("Left out, as they cannot be made: 2 to 4, 7, 8.");
  await expect(page.getByRole("button")).toHaveCount(0);

  await page.emulateMedia({ media: "screen" });
  await button(page, "Print answers").click();
  await expect
    .poll(() => page.evaluate(() => sessionStorage.getItem("printed")))
    .toMatch(/^Answers for 2, 3/);
  await page.emulateMedia({ media: "print" });
  await expect(page.getByRole("cell")).toHaveText(["1 = 3 − 2", "5 = 2 + 3", "6 = 2 × 3"]);
  await expect(page.locator("thead").getByRole("heading")).toHaveText("Answers for 2, 3");
});

test("nothing is offered for printing when nothing can be made", async ({ page }) => {
  await open(page, "see", { numbers: "2 3", from: "7" });
  await expect(result(page)).toContainText("0 of 94 can be made");
  await expect(page.getByRole("button", { name: "Print" })).toHaveCount(0);
  await expect(page.locator(".worksheet")).toHaveCount(0);
});
