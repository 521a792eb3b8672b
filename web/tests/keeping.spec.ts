// Nothing that was typed is lost: by a reload, by Back, or by a visit elsewhere.

import {
  box,
  button,
  expect,
  field,
  goTo,
  hints,
  open,
  openRules,
  result,
  score,
  tap,
  test,
} from "./support";

test("a link, a reload and Back keep the puzzle and its rules", async ({ page }) => {
  await open(page, "solve", { numbers: "1 5 5 5", target: "26" });
  await page.getByLabel("Game").selectOption("24");
  await expect(result(page)).toContainText("Exact24 =");
  await openRules(page);
  await page.getByLabel("A step may give").selectOption("integers");
  await expect(result(page)).toContainText("No solution");
  await field(page, "Numbers").clear();
  await field(page, "Numbers").pressSequentially("4 6");
  await expect(page).toHaveURL(/#solve\?numbers=4\+6&game=24&intermediates=integers$/);

  await page.reload();
  await expect(result(page)).toContainText("24 = 4 × 6");
  await page.goBack();
  await expect(field(page, "Numbers")).toHaveValue("1 5 5 5");
  await expect(result(page)).toContainText("No solution");
  await page.goBack();
  await expect(result(page)).toContainText("Exact24 =");
  await page.goBack();
  await expect(field(page, "Target")).toHaveValue("26");
});

test("Back stops at each finished puzzle, and at no half-erased one", async ({ page }) => {
  await open(page, "solve");
  await tap(page, "3", "space", "8", "Tap the target", "2", "4");
  await tap(page, "Delete", "Delete", "1", "1");
  await tap(page, "Delete", "0");
  await expect(page).toHaveURL(/target=10$/);
  for (const target of ["11", "24", ""]) {
    await page.goBack();
    await expect(field(page, "Target")).toHaveValue(target);
  }
  await expect(field(page, "Numbers")).toBeEmpty();
});

test("passing through the games keeps the numbers and the target", async ({ page }) => {
  await open(page, "solve", { numbers: "13 7 5 2", target: "33" });
  for (const game of ["24", "century", "four-fours", "countdown"]) {
    await page.getByLabel("Game").selectOption(game);
    await expect(page).toHaveURL(new RegExp(`game=${game}$`));
  }
  await expect(field(page, "Numbers")).toHaveValue("13 7 5 2");
  await expect(field(page, "Target")).toHaveValue("33");
});

test("a visit to Practise keeps the puzzle, and a visit to See keeps the hand", async ({ page }) => {
  await open(page, "solve", { numbers: "13 7 5 2", target: "33" });
  await goTo(page, "Practise");
  await box(page).fill("1 +");
  const hand = page.url();
  await goTo(page, "See");
  await expect(field(page, "Numbers")).toHaveValue("13 7 5 2");
  await page.reload();
  await goTo(page, "Practise");
  await expect(box(page)).toHaveValue("1 +");
  await expect(page).toHaveURL(hand);
  await goTo(page, "Solve");
  await expect(result(page)).toContainText("1 above 33");
});

test("the working and the hints outlast a reload, a reset of no rules, and giving up", async ({ page }) => {
  await open(page, "practise", { numbers: "4 5 6 10", game: "24" });
  await box(page).fill("10 - 4 = 6");
  await button(page, "Hint").click();
  await expect(hints(page)).toHaveCount(1);
  await page.reload();
  await openRules(page);
  await button(page, "Reset the rules").click();
  await button(page, "Give up").click();
  await expect(result(page)).toContainText("Your attempt:10 - 4 = 6");
  await expect(score(page)).toHaveText(["0 of 1", "0", "1"]);
});

test("Back returns to a hand that a change of game left, with its working and its hint", async ({ page }) => {
  await open(page, "practise", { numbers: "4 5 6 10", game: "24" });
  await box(page).fill("10 - 4 = 6");
  await button(page, "Hint").click();
  await expect(hints(page)).toHaveCount(1);
  await page.getByLabel("Game").selectOption("krypto");
  await expect(box(page)).toBeEmpty();
  await page.goBack();
  await page.reload();
  await expect(box(page)).toHaveValue("10 - 4 = 6");
  await expect(hints(page)).toHaveText(["5 × 6 = 30"]);
});

test("a score that was stored without working still opens", async ({ page }) => {
  const rules = JSON.stringify([
    ["game", "24"],
    ["ops", "+-*/"],
  ]);
  const played = [{ rules, numbers: "4 5 6 10", target: "24", hints: 1, answer: "4*5+10-6" }];
  await page.addInitScript(
    (text) => sessionStorage.setItem("numgame-played-1", text),
    JSON.stringify(played),
  );
  await open(page, "practise", { numbers: "4 5 6 10", game: "24" });
  await expect(result(page)).toContainText("Right.4*5+10-6");
  await expect(score(page)).toHaveText(["1 of 1", "1", "1"]);
});
