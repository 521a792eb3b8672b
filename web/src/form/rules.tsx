// The choice of a game, and the rules that fold away under it.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { BLANK, type Edit, gameAlone, withRule } from "../address";
import { choices, type Form, type Reading, read } from "../engine/library";
import { sign } from "../parts/maths";
import { Message, SelectField, Switch, TextField } from "./fields";
import { CHOICES, gameName, OPERATORS, SWITCHES, TEXTS } from "./words";

export interface FormProps {
  form: Form;
  reading: Reading;
  edit: Edit;
}

/** `plain` names the default rules, where they are on offer. */
export function GamePicker({ form, reading, edit, plain }: FormProps & { plain?: string }): JSX.Element {
  const games = choices("game").map((game): [string, string] => [game, gameName(game)]);
  const pick = (game: string): void => {
    const rules: Form["rules"] = game ? [["game", game]] : [];
    const hasOwnTarget = read({ ...BLANK, rules }).target !== undefined;
    edit({ rules, from: "", to: "", target: hasOwnTarget ? "" : form.target });
  };
  return (
    <SelectField
      name="game"
      label="Game"
      value={reading.setting("game")}
      fault={reading.fault("game")}
      options={plain ? [["", plain], ...games] : games}
      onEdit={pick}
    />
  );
}

export function Rules({ form, reading, edit, hasGoal }: FormProps & { hasGoal?: boolean }): JSX.Element {
  const usual = read({ ...BLANK, rules: gameAlone(form) });
  const changes = form.rules.length - gameAlone(form).length;
  const set = (name: string, value: string, run?: string): void =>
    edit({ rules: withRule(form, name, value === usual.setting(name) ? undefined : value).rules }, run);
  const toggle = (operator: string, isWanted: boolean): void => {
    const isKept = (other: string): boolean =>
      other === operator ? isWanted : reading.setting("ops").includes(other);
    set("ops", [...OPERATORS.keys()].filter(isKept).join(""));
  };

  const faults = reading.faults.filter(
    ({ field }) => field === "rules" || !(Object.hasOwn(BLANK, field) || field === "game"),
  );
  const fold = useRef<HTMLDetailsElement>(null);
  const hasFault = faults.length > 0;
  useLayoutEffect(() => {
    if (hasFault && fold.current) fold.current.open = true;
  }, [hasFault]);

  return (
    <details ref={fold} class="rules">
      <summary>Rules {changes > 0 && <span class="badge">{changes} changed</span>}</summary>
      <Message name="rules" fault={faults.find(({ field }) => !TEXTS.has(field))?.message} />
      <div class="pairs">
        {Object.entries(CHOICES)
          .filter(([name]) => hasGoal || name !== "goal")
          .map(([name, [label, values]]) => (
            <SelectField
              key={name}
              name={name}
              label={label}
              value={reading.setting(name)}
              options={choices(name).map((value) => [value, values[value]?.[0] ?? value])}
              onEdit={(value) => set(name, value)}
            />
          ))}
      </div>
      <fieldset class="pairs">
        <legend>Operators</legend>
        {[...OPERATORS].map(([operator, label]) => (
          <Switch
            key={operator}
            name="ops"
            label={`${label} ${sign(operator)}`}
            isOn={reading.setting("ops").includes(operator)}
            onEdit={(isOn) => toggle(operator, isOn)}
          />
        ))}
      </fieldset>
      <fieldset class="pairs">
        <legend>Options</legend>
        {[...SWITCHES].map(([name, label]) => (
          <Switch
            key={name}
            name={name}
            label={label}
            isOn={reading.isOn(name)}
            onEdit={(isOn) => set(name, `${isOn}`)}
          />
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
            name === "with-ops" ? "such as +--" : (name === "max-step" && reading.impliedBound) || "no limit"
          }
          onEdit={(value) => set(name, value, name)}
        />
      ))}
      <button type="button" onClick={() => edit({ rules: gameAlone(form) })}>
        Reset the rules
      </button>
    </details>
  );
}
