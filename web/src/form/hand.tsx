// The numbers and the target, typed or tapped.

import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { type FormProps, Message, TextField } from "./fields";
import { type Field, Keypad } from "./keypad";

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
    // `13 7 5 2 = 33`, typed or pasted, fills both fields.
    const [, numbers, target] = (hasTarget && text.match(/^([^=]*?) *= *([^=]*)$/)) || [];
    if (numbers === undefined) {
      edit({ numbers: text }, "numbers");
    } else {
      edit({ numbers, target }, "numbers");
      document.getElementById("target")?.focus();
    }
  };
  // A message above the keys would push them from under the finger, so during taps it stands below them.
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
          label="Target"
          placeholder={reading.target}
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
    </div>
  );
}
