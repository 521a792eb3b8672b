// The numbers and the target, typed or tapped.

import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Roving } from "../parts/roving";
import { TextField } from "./fields";
import type { FormProps } from "./rules";

type Field = "numbers" | "target";

interface Props extends FormProps {
  hasTarget?: boolean;
  /** Why the search refused the hand. */
  refusal: string | undefined;
}

export function HandFields({ form, reading, edit, hasTarget, refusal }: Props): JSX.Element {
  const [active, setActive] = useState<Field>("numbers");
  const [tapped, setTapped] = useState<string>();
  // A message for a half-tapped `1/` would push the keys from under the finger.
  const fault = (field: Field): string | undefined =>
    form[field] === tapped && /[-/]$/.test(tapped) ? "" : reading.fault(field);
  const tap = (text: string): void => {
    setTapped(text);
    edit({ [active]: text }, text ? active : undefined);
  };
  useLayoutEffect(() => {
    const input = document.getElementById(active);
    if (form[active] === tapped) input?.scrollTo(input.scrollWidth, 0);
  });

  const editNumbers = (text: string): void => {
    // `13 7 5 2 = 33`, typed or pasted, fills both fields.
    const [, numbers, target] = (hasTarget && text.match(/^([^=]*?) *= *([^=]*)$/)) || [];
    if (numbers === undefined) {
      edit({ numbers: text }, "numbers");
    } else {
      edit({ numbers, target }, "numbers");
      document.getElementById("target")?.focus();
    }
  };
  return (
    <>
      <div class={form.numbers.length > 18 || form.target.length > 6 ? "stack" : "row"}>
        <TextField
          name="numbers"
          label={reading.isOn("digits") ? "Digits" : "Numbers"}
          value={form.numbers}
          fault={fault("numbers") ?? refusal}
          onEdit={editNumbers}
          onFocus={() => setActive("numbers")}
        />
        {hasTarget && (
          <TextField
            name="target"
            label="Target"
            value={form.target}
            placeholder={reading.target}
            fault={fault("target")}
            onEdit={(target) => edit({ target: target.trimStart() }, "target")}
            onFocus={() => setActive("target")}
          />
        )}
      </div>
      <Keypad
        field={active}
        text={form[active]}
        cards={active === "numbers" && !reading.isOn("digits") ? reading.deck : []}
        onEdit={tap}
        onSwitch={hasTarget ? setActive : undefined}
      />
    </>
  );
}

interface KeypadProps {
  field: Field;
  text: string;
  /** Whole numbers to tap; if there are none, the keys are digits. */
  cards: string[];
  onEdit(text: string): void;
  onSwitch?(field: Field): void;
}

function Keypad({ field, text, cards, onEdit, onSwitch }: KeypadProps): JSX.Element {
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
  return (
    <div class="keypad">
      <Roving label={`Keys for the ${field}`} class={hasCards ? "keys" : "keys digits"}>
        {hasCards
          ? cards.map((card) => key(card, `${text.trimEnd()} ${card}`.trimStart()))
          : [..."1234567890"].map((digit) => key(digit, text + digit))}
        {!hasCards && key("−", `${text}-`, "Minus")}
        {!hasCards &&
          field === "numbers" && [key("/", `${text}/`, "Fraction stroke"), key("space", `${text} `)]}
      </Roving>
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
    </div>
  );
}
