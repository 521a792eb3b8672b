// What the grid prints as: a line to fill in for each target that can be made.

import type { JSX } from "preact";
import type { Cell, Reading } from "../engine/library";
import { rulesInWords } from "../form/words";
import { typeset } from "../parts/maths";

interface Props {
  reading: Reading;
  cells: Cell[];
  hasAnswers: boolean;
}

export function Worksheet({ reading, cells, hasAnswers }: Props): JSX.Element {
  const ways = cells.flatMap(({ way }) => way ?? []);
  const hand = typeset(reading.hand.join(", "));
  const lines = (areFilled: boolean): JSX.Element => (
    <ul class={areFilled ? "filled" : "blank"}>
      {ways.map(({ value, expression }) => (
        <li key={value}>
          <b>{typeset(value)} =</b> <span>{areFilled && typeset(expression)}</span>
        </li>
      ))}
    </ul>
  );
  return (
    <div class="worksheet">
      <section>
        <p class="owner">
          <span>Name</span> <span>Date</span>
        </p>
        <h2>Make each number from {hand}</h2>
        <p>{rulesInWords(reading)}</p>
        {lines(false)}
      </section>
      {hasAnswers && (
        <section>
          <h2>Answers for {hand}</h2>
          {lines(true)}
        </section>
      )}
    </div>
  );
}
