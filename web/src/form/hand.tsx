// The numbers, and the target or an equation with blanks, typed or tapped.

import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Form } from "../engine/library";
import { type FormProps, Message, Switch, TextField } from "./fields";
import { type Field, Keypad } from "./keypad";

/** What belongs in the target's field moves there: the end of `13 7 5 2 = 33`, or all of `3 _ 4 = 12`. */
function sharedOut(text: string): Partial<Form> | undefined {
  if (/[_?□]/.test(text)) return { numbers: "", target: text };
  const [, numbers, target] = text.match(/^([^=]*?) *= *([^=]*)$/) ?? [];
  return numbers === undefined ? undefined : { numbers, target };
}

export function HandFields({
  form,
  reading,
  edit,
  hasTarget,
}: FormProps & { hasTarget?: boolean }): JSX.Element {
  const [active, setActive] = useState<Field>("numbers");
  const game = reading.setting("game");
  useLayoutEffect(() => setActive("numbers"), [game]);

  const [tapped, setTapped] = useState<Partial<Record<Field, string>>>({});
  const isTapping = form.numbers === tapped.numbers && form.target === tapped.target;
  const tap = (text: string): void => {
    setTapped({ numbers: form.numbers, target: form.target, [active]: text });
    edit({ [active]: text }, active);
  };
  useLayoutEffect(() => {
    const input = document.getElementById(active);
    if (isTapping) input?.scrollTo(input.scrollWidth, 0);
  });

  const editNumbers = (text: string): void => {
    const both = hasTarget ? sharedOut(text) : undefined;
    edit(both ?? { numbers: text }, "numbers");
    if (both) document.getElementById("target")?.focus();
  };
  const placesBrackets = form["place-brackets"] === "true";
  // A message above the keys would push them from under the finger. During taps a field is only marked.
  const shared = (field: Field) => ({
    name: field,
    value: form[field],
    fault: isTapping ? reading.fault(field) && "" : reading.fault(field),
    isActive: hasTarget && active === field,
    onFocus: () => setActive(field),
  });
  return (
    <div class="hand">
      <TextField
        {...shared("numbers")}
        label={reading.isOn("digits") ? "Digits" : "Numbers"}
        onEdit={editNumbers}
      />
      {hasTarget && (
        <TextField
          {...shared("target")}
          label={reading.hasEquation ? "Equation" : "Target"}
          placeholder={reading.target ?? "number or equation"}
          onEdit={(target) => edit({ target: target.trimStart() }, "target")}
        />
      )}
      <Keypad
        field={active}
        text={form[active]}
        cards={active === "numbers" && !reading.isOn("digits") ? reading.deck : []}
        onEdit={tap}
        onSwitch={hasTarget ? setActive : undefined}
      />
      <Message name="keypad" fault={isTapping ? reading.fault(active) : undefined} />
      {reading.hasEquation && (
        <Switch
          name="place-brackets"
          label="Brackets may be added"
          isOn={placesBrackets}
          onFlip={() => edit({ "place-brackets": placesBrackets ? "" : "true" })}
        />
      )}
    </div>
  );
}
