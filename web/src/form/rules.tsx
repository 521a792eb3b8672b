// The rules, which fold away under the puzzle.

import { Fragment, type JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { BLANK, gameAlone, withRule } from "../address";
import { choices, type Form, type Reading, read, switches } from "../engine/library";
import { sign } from "../parts/maths";
import { type FormProps, Message, SelectField, Switch, TextField } from "./fields";
import { CHOICES, OPERATORS, OVERRULED, SWITCHES, TEXTS } from "./words";

export function Rules({ form, reading, edit, hasGoal }: FormProps & { hasGoal?: boolean }): JSX.Element {
  const isShown = (name: string): boolean => name !== "game" && (hasGoal || name !== "goal");
  const changes = form.rules.filter(([name]) => isShown(name)).length;
  const { operators, options } = useMemo(() => checkboxes(form), [JSON.stringify(form.rules)]);

  const faults = reading.faults.filter(({ field }) => isShown(field) && !Object.hasOwn(BLANK, field));
  const names = new Map(reading.settings);
  const fold = useRef<HTMLDetailsElement>(null);
  const hasFault = faults.length > 0;
  useLayoutEffect(() => {
    if (hasFault && fold.current) fold.current.open = true;
  }, [hasFault]);

  const checkbox = ({ flipped, ...shown }: Checkbox): JSX.Element => (
    <Switch key={shown.label} {...shown} onFlip={() => edit({ rules: flipped })} />
  );
  const remarks = (name: string, isOverruled: boolean): JSX.Element => (
    <>
      {reading.fault(name) && <Message name={name} fault={reading.fault(name)} />}
      {isOverruled && (
        <p id={`${name}-note`} class="note">
          {OVERRULED.get(name)}
        </p>
      )}
    </>
  );

  return (
    <details ref={fold} class="rules">
      <summary>Rules {changes > 0 && <span class="badge">{changes} changed</span>}</summary>
      <Message name="rules" fault={faults.find(({ field }) => !names.has(field))?.message} />
      <div class="choices">
        {Object.entries(CHOICES)
          .filter(([name]) => isShown(name))
          .map(([name, [label, values]]) => (
            <SelectField
              key={name}
              name={name}
              label={label}
              value={reading.setting(name)}
              fault={reading.fault(name)}
              options={choices(name).map((value) => [value, values[value]?.[0] ?? value])}
              onEdit={(value) => edit({ rules: changed(form, name, value) })}
            />
          ))}
      </div>
      <fieldset class="pairs">
        <legend>Operators</legend>
        {operators.map(checkbox)}
        {remarks(
          "ops",
          operators.some((operator) => operator.isDisabled),
        )}
      </fieldset>
      <fieldset class="pairs">
        <legend>Options</legend>
        {options.map((option) => (
          <Fragment key={option.name}>
            {checkbox(option)}
            {remarks(option.name, option.isDisabled)}
          </Fragment>
        ))}
      </fieldset>
      {[...TEXTS].map(([name, label]) => (
        <TextField
          key={name}
          name={name}
          label={label}
          value={new Map(form.rules).get(name) ?? ""}
          fault={reading.fault(name)}
          placeholder={
            name === "with-ops"
              ? "such as +--"
              : (name === "max-step" && asPower(reading.impliedBound)) || "no limit"
          }
          onEdit={(value) => edit({ rules: changed(form, name, value) }, name)}
        />
      ))}
      <button type="button" onClick={() => edit({ rules: gameAlone(form) })}>
        Reset the rules
      </button>
    </details>
  );
}

function asPower(bound: string | undefined): string | undefined {
  return bound?.replace(/^1(0+)$/, (_, zeros: string) => `10^${zeros.length}`);
}

/** The form's rules with one option set. The address holds only what differs from the game. */
function changed(form: Form, name: string, value: string): Form["rules"] {
  const usual = read({ ...BLANK, rules: gameAlone(form) }).stated(name);
  return withRule(form, name, value === usual ? undefined : value).rules;
}

interface Checkbox {
  name: string;
  label: string;
  isOn: boolean;
  isDisabled: boolean;
  /** The rules after a click. */
  flipped: Form["rules"];
}

/** A checkbox shows the rule in force, and is disabled if a click would not change that. */
function checkboxes(form: Form): { operators: Checkbox[]; options: Checkbox[] } {
  const now = read({ ...BLANK, rules: form.rules });
  const checkbox = (
    name: string,
    label: string,
    other: string,
    isOnIn: (rules: Reading) => boolean,
  ): Checkbox => {
    const flipped = changed(form, name, other);
    const isOn = isOnIn(now);
    return { name, label, isOn, isDisabled: isOnIn(read({ ...BLANK, rules: flipped })) === isOn, flipped };
  };
  const operators = [...OPERATORS].map(([operator, label]) => {
    const isOnIn = (rules: Reading): boolean => rules.setting("ops").includes(operator);
    const isKept = (other: string): boolean =>
      other === operator ? !isOnIn(now) : now.stated("ops").includes(other);
    return checkbox(
      "ops",
      `${label} ${sign(operator)}`,
      [...OPERATORS.keys()].filter(isKept).join(""),
      isOnIn,
    );
  });
  const options = switches().map((name) =>
    checkbox(name, SWITCHES.get(name) ?? name, `${!now.isOn(name)}`, (rules) => rules.isOn(name)),
  );
  return { operators, options };
}
