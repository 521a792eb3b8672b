// The cards on the table: those that the working has used, and those that it has made.

import type { JSX } from "preact";
import type { Followed, Reading } from "../engine/library";
import { typeset } from "../parts/maths";
import { Roving } from "../parts/roving";

interface Card {
  value: string;
  state: "dealt" | "made" | "used";
}

interface Props {
  reading: Reading;
  followed: Followed;
  /** The cards cannot be tapped without this. */
  onTap?(value: string): void;
}

export function Cards({ reading, followed: { hands, rest }, onTap }: Props): JSX.Element {
  const cards = reading.hand.map((value): Card => ({ value, state: "dealt" }));
  for (const hand of hands) playStep(cards, hand);
  if (reading.setting("use") !== "repeat") markWritten(cards, rest, reading.isOn("concat"));
  return (
    <Roving label="Cards" class="cards">
      {cards.map(({ value, state }, place) => (
        <button
          key={place}
          type="button"
          class={value.length > 3 ? `${state} long` : state}
          aria-label={state === "used" ? `${typeset(value)}, used` : undefined}
          disabled={!onTap}
          onClick={() => onTap?.(value)}
        >
          {typeset(value)}
        </button>
      ))}
    </Roving>
  );
}

/** Leaves `hand` in play. A result takes the place of a used card, so that no card moves. */
function playStep(cards: Card[], hand: string[]): void {
  const results = [...hand];
  for (const card of cards.toReversed().filter(({ state }) => state !== "used")) {
    if (results.includes(card.value)) results.splice(results.indexOf(card.value), 1);
    else card.state = "used";
  }
  for (const value of results) {
    const free = cards.findIndex(({ state }) => state === "used");
    cards[free < 0 ? cards.length : free] = { value, state: "made" };
  }
}

/** Marks the cards that stand in an expression, or in a step that is not finished. */
function markWritten(cards: Card[], text: string, mayJoin: boolean): void {
  const mark = (value: string): boolean => {
    const card = cards.find((card) => card.value === value && card.state !== "used");
    if (card) card.state = "used";
    return card !== undefined;
  };
  const [expression = ""] = text.replaceAll("−", "-").split("=");
  for (const number of expression.match(/-?\d+(\/\d+)?/g) ?? []) {
    if (!mark(number)) number.match(mayJoin ? /\d/g : /\d+/g)?.forEach(mark);
  }
}
