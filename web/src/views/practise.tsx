// Practise: deals hands at a chosen difficulty, and keeps score.

import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { link, withRule } from "../address";
import { type Deal, type Form, read } from "../engine/library";
import { useSearch } from "../engine/use-search";
import { Refused, SelectField } from "../form/fields";
import { GamePicker } from "../form/game";
import { Rules } from "../form/rules";
import { type Edit, SAME_STEP } from "../history";
import { Unproven } from "../parts/unproven";
import { Round } from "../practice/round";
import { type Attempt, isUnder, score, useAttempts, withoutScore } from "../practice/score";

const LEVELS = new Map([
  ["", "Any"],
  ["easy", "Easy"],
  ["medium", "Medium"],
  ["hard", "Hard"],
]);

const NO_HAND = { numbers: "", target: "" };

/** In practice the target must be hit, whatever the goal of the game. */
function exactly(form: Form): Form {
  return { ...withRule(form, "goal", "exact"), from: "", to: "" };
}

export function Practise({ form, edit }: { form: Form; edit: Edit }): JSX.Element {
  const asked = exactly(form);
  const reading = read(asked);
  const [attempts, setAttempts] = useAttempts();
  const wantsFocus = useRef(false);

  const rules = JSON.stringify(reading.settings);
  const hand = { numbers: reading.hand.join(" "), target: reading.target ?? "" };
  const hasHand = hand.numbers !== "" && hand.target !== "";
  const underRules = attempts.filter((other) => isUnder(other, reading));
  const started = underRules.find(
    ({ numbers, target }) => numbers === hand.numbers && target === hand.target,
  );
  const attempt: Attempt = started ?? { ...hand, rules, isOpen: true, hints: 0 };

  // A hand stays until what it was dealt for really changes.
  const editRules: Edit = (changes, field) => {
    const isSame = JSON.stringify(read(exactly({ ...form, ...changes })).settings) === rules;
    wantsFocus.current = false;
    edit(isSame ? changes : { ...changes, ...NO_HAND }, field);
  };
  const deal = (changes: Partial<Form>, takesFocus: boolean): void => {
    wantsFocus.current = takesFocus;
    edit({ ...changes, ...NO_HAND });
  };

  return (
    <>
      <section class="card puzzle" aria-label="Settings">
        <div class="row">
          <GamePicker reading={reading} onPick={(game) => editRules({ rules: game })} />
          <SelectField
            name="level"
            label="Difficulty"
            value={reading.hasLevels ? form.level : ""}
            fault={reading.fault("level")}
            options={[...new Map(LEVELS).set(form.level, LEVELS.get(form.level) ?? form.level)]}
            isDisabled={!reading.hasLevels}
            onEdit={(level) => deal({ level }, false)}
          />
        </div>
        {!reading.hasLevels && <p class="note">These rules have no levels of difficulty.</p>}
        <Rules form={form} reading={reading} edit={editRules} />
      </section>
      <section class="card result" aria-label="Hand">
        <Refused reading={reading} unused={[]} />
        {(reading.fault("numbers") ?? reading.fault("target")) && (
          <button type="button" onClick={() => deal({}, true)}>
            Next hand
          </button>
        )}
        {reading.isSound() && !hasHand && (
          <Dealer form={asked} played={underRules} onDeal={(dealt) => edit(dealt, SAME_STEP)} />
        )}
        {reading.isSound() && hasHand && (
          <Round
            key={link("practise", asked)}
            form={asked}
            reading={reading}
            attempt={attempt}
            takesFocus={wantsFocus.current}
            onChange={(changes) =>
              setAttempts([...attempts.filter((other) => other !== started), { ...attempt, ...changes }])
            }
            onNext={() => deal({}, true)}
          />
        )}
      </section>
      <section class="card score" aria-label="Score">
        <dl>
          {score(attempts).map(([name, figure]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{figure}</dd>
            </div>
          ))}
        </dl>
        <button
          type="button"
          aria-label="Reset the score"
          onClick={() => setAttempts(withoutScore(attempts))}
        >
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
      <Unproven search={search} loss="no hand was dealt" />
    </div>
  );
}
