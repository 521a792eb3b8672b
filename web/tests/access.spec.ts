// Small screens, both colour schemes, screen readers and the keyboard.

import axe from "axe-core";
import { button, expect, open, type Query, result, test } from "./support";

const SCENES: [view: string, Query, shown: string][] = [
  ["solve", {}, "Type or tap"],
  ["solve", { numbers: "25 50 75 100 3 6", target: "952", game: "countdown" }, "Exact"],
  ["solve", { numbers: `${"9".repeat(90)} 7`, target: "1" }, "above"],
  ["solve", { numbers: "1 x", "max-step": "0" }, "Correct what is marked"],
  ["solve", { target: "3 _ 4 _ 5 = 17" }, "3 × 4 + 5"],
  ["see", { numbers: "1 2 5 8", target: "51" }, "51 ="],
  ["practise", { numbers: "25 50 75 100 3 6", target: "952", game: "countdown" }, "Make"],
];

function outsideTheirCards(): string[] {
  const isOutside = (control: Element): boolean => {
    const card = control.closest(".card") as Element;
    const { left, right } = card.getBoundingClientRect();
    const padding = Number.parseFloat(getComputedStyle(card).paddingLeft);
    const own = control.getBoundingClientRect();
    return own.width > 0 && (own.left < left + padding || own.right > right - padding);
  };
  const controls = document.querySelectorAll(".card :is(button, input, select, textarea, label, .segments)");
  return [...controls].filter(isOutside).map((control) => control.outerHTML);
}

for (const [width, colorScheme] of [
  [320, "light"],
  [360, "dark"],
  [1280, "light"],
] as const) {
  test(`every view fits ${width} px and passes axe in ${colorScheme}`, async ({ page }) => {
    await page.setViewportSize({ width, height: 740 });
    await page.emulateMedia({ colorScheme });
    await page.goto("./");
    await page.evaluate(axe.source);
    for (const [view, query, shown] of SCENES) {
      await open(page, view, query);
      await expect(result(page)).toContainText(shown);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
      expect(await page.evaluate(outsideTheirCards)).toEqual([]);
      const { violations } = await page.evaluate<axe.AxeResults>("axe.run({ preload: false })");
      expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
    }
  });
}

test("the grid is one stop for Tab, and the arrows move in it", async ({ page }) => {
  await open(page, "see", { numbers: "1 2 5 8" });
  await button(page, "Print answers").focus();
  for (const key of ["Tab", "ArrowDown", "ArrowDown", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await expect(button(page, "22")).toBeFocused();
  await expect(page.getByRole("status")).toContainText("22 =");
  await page.keyboard.press("Shift+Tab");
  await expect(button(page, "Print answers")).toBeFocused();
});
