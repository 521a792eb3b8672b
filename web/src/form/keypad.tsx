// The keys that type the numbers or the target.

import type { JSX } from "preact";
import { Roving } from "../parts/roving";

export type Field = "numbers" | "target";

interface Props {
  field: Field;
  text: string;
  /** Whole numbers to tap; if there are none, the keys are digits. */
  cards: string[];
  onEdit(text: string): void;
  onSwitch?(field: Field): void;
}

export function Keypad({ field, text, cards, onEdit, onSwitch }: Props): JSX.Element {
  const hasCards = cards.length > 0;
  const key = (face: string, typed: string, label?: string): JSX.Element => (
    <button key={face} type="button" aria-label={label} onClick={() => onEdit(typed)}>
      {face}
    </button>
  );
  const switchKey = (to: Field, face: string): JSX.Element => (
    <button
      type="button"
      aria-label={`Tap the ${to}`}
      aria-pressed={field === to}
      onClick={() => onSwitch?.(to)}
    >
      {face}
    </button>
  );
  // The tools come first, since the keys of the two fields differ in height.
  return (
    <div class="keypad">
      <Roving label="Keypad" class="tools">
        {onSwitch && (
          <div class="segments">
            {switchKey("numbers", "Numbers")}
            {switchKey("target", "Target")}
          </div>
        )}
        {key("⌫", hasCards ? text.replace(/\s*\S*\s*$/, "") : text.slice(0, -1), "Delete")}
        {key("Clear", "")}
      </Roving>
      <Roving label={`Keys for the ${field}`} class={hasCards ? "keys" : "keys digits"}>
        {hasCards
          ? cards.map((card) => key(card, `${text.trimEnd()} ${card}`.trimStart()))
          : [..."1234567890"].map((digit) => key(digit, text + digit))}
        {!hasCards && key("−", `${text}-`, "Minus")}
        {!hasCards &&
          field === "numbers" && [key("/", `${text}/`, "Fraction stroke"), key("space", `${text} `)]}
      </Roving>
    </div>
  );
}
