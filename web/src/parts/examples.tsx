// Puzzles to try, for a page that is still blank.

import type { JSX } from "preact";
import { BLANK, link, type View } from "../address";
import { gameName, PLAIN } from "../form/words";

const EXAMPLES = [
  { game: "", numbers: "13 7 5 2", target: "33" },
  { game: "24", numbers: "3 3 8 8", target: "24" },
  { game: "countdown", numbers: "25 50 75 100 3 6", target: "952" },
  { game: "century", numbers: "123456789", target: "100" },
  { game: "four-fours", numbers: "4444", target: "31" },
  { game: "", numbers: "", target: "3 _ 4 _ 5 = 17" },
];

function caption(view: View, game: string, numbers: string): string {
  if (!numbers) return "Fill in the blanks";
  return game || view === "solve" ? gameName(game) : PLAIN;
}

export function Examples({ view }: { view: View }): JSX.Element {
  return (
    <ul class="examples" aria-label="Examples">
      {EXAMPLES.filter(({ numbers }) => numbers || view === "solve").map(({ game, numbers, target }) => (
        <li key={target}>
          <a href={link(view, { ...BLANK, numbers, target, rules: game ? [["game", game]] : [] })}>
            <b>{[numbers, view === "solve" && target].filter(Boolean).join(" → ")}</b>
            <span>{caption(view, game, numbers)}</span>
          </a>
        </li>
      ))}
    </ul>
  );
}
