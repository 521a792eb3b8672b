// The keys that type the numbers or the target.

import type { JSX } from "preact";
import { Roving } from "../parts/roving";

export type Field = "numbers" | "target";

type Key = [face: string, label?: string, typed?: string];

const DIGITS = [..."1234567890"].map((digit): Key => [digit]);
const OF_A_NUMBER: Key[] = [
  ["−", "Minus", "-"],
  ["/", "Fraction stroke"],
];
const SIGNS: Record<Field, Key[]> = {
  numbers: [...OF_A_NUMBER, ["space", undefined, " "]],
  target: [
    ...OF_A_NUMBER,
    ["□", "Blank"],
    ["=", "Equals"],
    ["+", "Add"],
    ["×", "Multiply"],
    ["÷", "Divide"],
    ["(", "Open bracket"],
    [")", "Close bracket"],
  ],
};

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
      <Roving label={`Keys for the ${field}`} class={hasCards ? "keys" : `keys digits-for-${field}`}>
        {hasCards
          ? cards.map((card) => key(card, `${text.trimEnd()} ${card}`.trimStart()))
          : [...DIGITS, ...SIGNS[field]].map(([face, label, typed = face]) => key(face, text + typed, label))}
      </Roving>
    </div>
  );
}
