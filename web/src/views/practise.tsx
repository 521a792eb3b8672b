// Practise: deals hands at a chosen difficulty, and keeps score.

import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { type Edit, link, SAME_STEP, withRule } from "../address";
import { type Deal, type Form, read } from "../engine/library";
import { useSearch } from "../engine/use-search";
import { SelectField } from "../form/fields";
import { GamePicker, Rules } from "../form/rules";
import { Unproven } from "../parts/unproven";
import { Round } from "./round";
import { score, usePlayed } from "./score";

const LEVELS: [string, string][] = [
  ["", "Any"],
  ["easy", "Easy"],
  ["medium", "Medium"],
  ["hard", "Hard"],
];

export function Practise({ form, edit }: { form: Form; edit: Edit }): JSX.Element {
  const asked = { ...withRule(form, "goal", "exact"), from: "", to: "" };
  const reading = read(asked);
  const [played, setPlayed] = usePlayed();
  const wantsFocus = useRef(false);

  const rules = JSON.stringify(reading.settings);
  const hand = { rules, numbers: reading.hand.join(" "), target: reading.target ?? "" };
  const underRules = played.filter((other) => other.rules === rules);
  const ending = underRules.find(({ numbers, target }) => numbers === hand.numbers && target === hand.target);
  const hasHand = hand.numbers !== "" && hand.target !== "";

  const redeal: Edit = (changes, run) => {
    wantsFocus.current = false;
    edit({ ...changes, numbers: "", target: "" }, run);
  };
  const next = (): void => {
    redeal({});
    wantsFocus.current = true;
  };
  const props = { form, reading, edit: redeal };
  const levels = LEVELS.some(([level]) => level === form.level)
    ? LEVELS
    : [...LEVELS, [form.level, form.level]];

  return (
    <>
      <section class="card puzzle" aria-label="Settings">
        <div class="row">
          <GamePicker {...props} />
          <SelectField
            name="level"
            label="Difficulty"
            value={form.level}
            fault={reading.fault("level")}
            options={levels as [string, string][]}
            onEdit={(level) => redeal({ level })}
          />
        </div>
        <Rules {...props} />
      </section>
      <section class="card result" aria-label="Hand">
        {!reading.isSound() && (
          <>
            <p class="prompt">No hand can be played from this.</p>
            <p class="fault">{reading.faults[0]?.message}</p>
            {form.numbers + form.target && (
              <button type="button" onClick={next}>
                Next hand
              </button>
            )}
          </>
        )}
        {reading.isSound() && !hasHand && (
          <Dealer form={asked} played={underRules} onDeal={(deal) => edit(deal, SAME_STEP)} />
        )}
        {reading.isSound() && hasHand && (
          <Round
            key={link("practise", asked)}
            form={asked}
            reading={reading}
            ending={ending}
            takesFocus={wantsFocus.current}
            onEnd={(hints, answer) => ending ?? setPlayed([...played, { ...hand, hints, answer }])}
            onNext={next}
          />
        )}
      </section>
      <section class="card score" aria-label="Score">
        <dl>
          {score(played).map(([name, figure]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{figure}</dd>
            </div>
          ))}
        </dl>
        <button type="button" aria-label="Reset the score" onClick={() => setPlayed([])}>
          Reset
        </button>
      </section>
    </>
  );
}

function Dealer({
  form,
  played,
  onDeal,
}: {
  form: Form;
  played: Deal[];
  onDeal(deal: Deal): void;
}): JSX.Element {
  const [seed] = useState(() => Math.floor(Math.random() * 2 ** 32));
  const search = useSearch({ method: "deal", form, args: [seed, played] }, onDeal);
  return (
    <div class="dealing" aria-live="polite">
      <Unproven search={search} />
    </div>
  );
}
