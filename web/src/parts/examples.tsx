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
];

export function Examples({ view }: { view: View }): JSX.Element {
  return (
    <ul class="examples" aria-label="Examples">
      {EXAMPLES.map(({ game, numbers, target }) => (
        <li key={game}>
          <a href={link(view, { ...BLANK, numbers, target, rules: game ? [["game", game]] : [] })}>
            <b>{view === "solve" ? `${numbers} → ${target}` : numbers}</b>
            <span>{game || view === "solve" ? gameName(game) : PLAIN}</span>
          </a>
        </li>
      ))}
    </ul>
  );
}
