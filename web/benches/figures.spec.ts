// Prints the page's size, and the time from the last key of a puzzle to its answer in the document.

import { dice, expect, field, gzippedBytes, open, result, test } from "../tests/support";

const PUZZLES = 100;

test("size", () => console.log(`${Math.round(gzippedBytes() / 1000)} kB gzipped`));

for (const [game, mostTarget] of [
  ["", 999],
  ["", 999_999],
  ["countdown", 999],
] as const) {
  test(`six numbers to 100, a target to ${mostTarget} ${game}`, async ({ page }) => {
    const roll = dice(7);
    await open(page, "solve", game ? { game } : {});
    const times: number[] = [];
    while (times.length < PUZZLES) {
      const target = `${roll(100, mostTarget)}`;
      const hand = Array.from({ length: 6 }, () => roll(1, 100));
      await field(page, "Numbers").fill(`${hand.join(" ")} = ${target.slice(0, -1)}`);
      await expect(result(page)).toHaveAttribute("aria-busy", "false");
      const watch = await result(page).evaluateHandle((answer) => ({
        time: new Promise<number>((resolve) => {
          let pressed = 0;
          addEventListener("keydown", (key) => (pressed = key.timeStamp), { once: true });
          new MutationObserver((_, observer) => {
            if (answer.ariaBusy === "true" || answer.querySelector("progress")) return;
            resolve(performance.now() - pressed);
            observer.disconnect();
          }).observe(answer, { attributes: true, childList: true, subtree: true });
        }),
      }));
      await page.keyboard.press(target.slice(-1));
      times.push(await watch.evaluate(({ time }) => time));
    }
    const first = times[0]?.toFixed(1);
    const rank = (share: number) =>
      times.toSorted((a, b) => a - b)[Math.ceil(share * PUZZLES) - 1]?.toFixed(1);
    console.log(`first ${first} ms, median ${rank(0.5)} ms, 95% ${rank(0.95)} ms, worst ${rank(1)} ms`);
  });
}
