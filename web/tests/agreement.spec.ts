// The page shows what the command prints.

import { spawnSync } from "node:child_process";
import type { Page } from "@playwright/test";
import { address, ascii, cards, dice, expect, open, type Query, result, test } from "./support";

const COMMAND = process.env.NUMGAME ?? "../target/debug/numgame";

function command(args: string[], input = ""): string[] {
  const { stdout, error } = spawnSync(COMMAND, args, { input, encoding: "utf8" });
  if (error) throw error;
  return stdout.trimEnd().split("\n");
}

const flags = (rules: Query): string[] =>
  Object.entries(rules).map(([name, value]) => (value === "true" ? `--${name}` : `--${name}=${value}`));

/** Visits each address, and gives its equation, or else the whole of what is shown. */
function visit(page: Page, addresses: string[]): Promise<string[]> {
  return page.evaluate(async (hashes) => {
    const shown = [];
    for (const hash of hashes) {
      location.hash = hash;
      await new Promise((done) => addEventListener("hashchange", done, { once: true }));
      while (document.querySelector('[aria-busy="true"], progress'))
        await new Promise((go) => setTimeout(go));
      const answer = document.querySelector(".equation, .value") ?? document.querySelector("main");
      shown.push(answer?.textContent ?? "");
    }
    return shown;
  }, addresses);
}

const ODD = ["0", "-3", "1/2", "2.5", "K", "7", "-1/3", "4294967297", "123456789012345678901234567890"];

/** Rules, the sizes of the hands, the largest number or the numbers to draw from, and the largest target. */
const SAMPLES: [Query, number[], number | string[], number][] = [
  [{}, [1, 2, 3, 4, 5, 6], 13, 200],
  [{}, [7, 8], 30, 300_000],
  [{ goal: "exact" }, [12, 20, 40, 64], 99, 999],
  [{ goal: "nearest" }, [2, 3, 4, 5], ODD, 100],
  [{ goal: "at-most", use: "any", negation: "true" }, [3, 4, 5], ODD, 1000],
  [{ game: "24" }, [4], 13, 30],
  [{ game: "countdown" }, [6], 25, 999],
  [{ game: "countdown-ml" }, [3, 4], 99, 100],
  [{ game: "krypto" }, [5], 25, 25],
  [{ game: "century" }, [7, 9], 9, 150],
  [{ ops: "+*", "in-order": "true" }, [4, 6], 9, 300],
  [{ "with-ops": "+-*" }, [4], 20, 50],
  [{ game: "four-fours" }, [2, 3], 9, 60],
  [{ ops: "+-*/^|", "max-step": "100000" }, [3, 4], 9, 500],
  [{ use: "repeat", goal: "exact" }, [1, 2], 9, 60],
  [{ "left-to-right": "true" }, [4, 5], 12, 200],
];

SAMPLES.forEach(([rules, sizes, deck, mostTarget], seed) => {
  test(`answers for ${sizes.join(", ")} numbers ${flags(rules).join(" ")}`, async ({ page }) => {
    const roll = dice(1000 + seed);
    const card = () => (typeof deck === "number" ? roll(1, deck) : deck[roll(0, deck.length - 1)]);
    const lines = new Set<string>();
    while (lines.size < 24) {
      const hand = Array.from({ length: sizes[lines.size % sizes.length] ?? 0 }, card);
      lines.add(`${hand.join(" ")} = ${roll(0, mostTarget)}`);
    }
    const printed = command(["--witness", ...flags(rules)], [...lines].join("\n"));
    const expected = printed.map((line) => (/^(-1$|No solution)/.test(line) ? "No solution" : line));

    await open(page, "solve");
    await expect(result(page)).toBeVisible();
    const puzzles = [...lines].map((line) => line.split(" = "));
    const addresses = puzzles.map(([numbers = "", target = ""]) =>
      address("solve", { numbers, target, ...rules }),
    );
    expect((await visit(page, addresses)).map(ascii)).toEqual(expected);
  });
});

test("all solutions", async ({ page }) => {
  await open(page, "solve", { numbers: "2 3 4 6 8", target: "24" });
  await page.getByText("All solutions").click();
  const expected = command(["2", "3", "4", "6", "8", "--target=24", "--all"]);
  await expect(result(page)).toContainText(`${expected.length} distinct solutions`);
  await page.getByRole("button", { name: "Show more" }).click();
  const shown = await page.getByRole("list", { name: "Solutions" }).getByRole("listitem").allTextContents();
  expect(shown.map((expression) => `24 = ${ascii(expression)}`)).toEqual(expected);
});

test("the grid", async ({ page }) => {
  await open(page, "see", { numbers: "1 2 3 4 5 25", game: "countdown" });
  await expect(result(page)).toContainText("of 899 can be made");
  const expected = command(["reach", "1", "2", "3", "4", "5", "25", "--game=countdown", "--range=101..999"]);
  expect(await page.locator(".reached").allTextContents()).toEqual(
    expected.map((line) => line.split(" ")[0]),
  );
});

for (const [level, least, most] of [
  ["easy", 0, 5.9],
  ["hard", 8, Infinity],
] as const) {
  test(`a hand dealt as ${level}`, async ({ page }) => {
    await open(page, "practise", { level });
    await expect(cards(page)).toHaveCount(4);
    const score = Number(command([...(await cards(page).allTextContents()), "--game=24", "--difficulty"])[0]);
    expect(score).toBeGreaterThanOrEqual(least);
    expect(score).toBeLessThanOrEqual(most);
  });
}
