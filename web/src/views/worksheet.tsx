// What the grid prints as: a line to fill in for each target that can be made, or the answers to those.

import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Cell, Grid, Reading, Way } from "../engine/library";
import { rulesInWords } from "../form/words";
import { typeset } from "../parts/maths";

type Sheet = "questions" | "answers";

/** The sheet to draw, and a way to print one once it is drawn. */
export function usePrinter(): [Sheet, (sheet: Sheet) => void] {
  const [order, setOrder] = useState<{ sheet: Sheet }>();
  useLayoutEffect(() => {
    if (order) print();
  }, [order]);
  return [order?.sheet ?? "questions", (sheet) => setOrder({ sheet })];
}

interface Props {
  reading: Reading;
  grid: Grid;
  sheet: Sheet;
}

export function Worksheet({ reading, grid: { cells, doubt }, sheet }: Props): JSX.Element {
  const ways = cells.flatMap(({ way }) => way ?? []);
  const pairs = Array.from({ length: Math.ceil(ways.length / 2) }, (_, row) =>
    ways.slice(2 * row, 2 * row + 2),
  );
  const leftOut = missedRuns(cells).join(", ");
  const line = ({ value, expression }: Way): JSX.Element => (
    <td key={value}>
      <p class="line">
        <b>{typeset(value)} =</b> <span>{sheet === "answers" && typeset(expression)}</span>
      </p>
    </td>
  );
  return (
    <div class={`worksheet ${sheet}`}>
      {sheet === "questions" && (
        <p class="owner">
          <span>Name</span> <span>Date</span>
        </p>
      )}
      {/* The head of a table is the one thing that browsers repeat on each page. */}
      <table>
        <thead>
          <tr>
            <th colSpan={2}>
              <h2>
                {sheet === "answers" ? "Answers for" : "Make each number from"}{" "}
                {typeset(reading.hand.join(", "))}
              </h2>
              <p>{rulesInWords(reading)}</p>
            </th>
          </tr>
        </thead>
        <tbody>
          {pairs.map((pair) => (
            <tr key={pair[0]?.value}>{pair.map(line)}</tr>
          ))}
        </tbody>
      </table>
      {leftOut && (
        <p class="left-out">
          Left out, as they cannot be made{doubt && ` ${doubt}`}: {typeset(leftOut)}.
        </p>
      )}
    </div>
  );
}

/** The targets that cannot be made, with three or more in a row as `7 to 9`. */
function missedRuns(cells: Cell[]): string[] {
  const runs: string[][] = [[]];
  for (const { target, way } of cells) {
    if (way) runs.push([]);
    else runs.at(-1)?.push(target);
  }
  return runs.flatMap((run) => (run.length < 3 ? run : `${run[0]} to ${run.at(-1)}`));
}
