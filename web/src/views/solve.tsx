// Solve: the best value for a hand and a target, and the ways to make it.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { link } from "../address";
import { type Answer, type Form, read } from "../engine/library";
import { useSearch } from "../engine/use-search";
import { Refused } from "../form/fields";
import { GamePicker, withGame } from "../form/game";
import { HandFields } from "../form/hand";
import { Rules } from "../form/rules";
import { gameName, goalInWords, PLAIN, rulesInWords } from "../form/words";
import type { Edit } from "../history";
import { Examples } from "../parts/examples";
import { DoubtNote, Steps, typeset } from "../parts/maths";
import { Unproven } from "../parts/unproven";

const UNUSED = ["from", "to", "level"];

export function Solve({ form, edit }: { form: Form; edit: Edit }): JSX.Element {
  const reading = read(form);
  const isReadable = reading.isSound(...UNUSED);
  const isReady = isReadable && reading.hand.length > 0 && reading.target !== undefined;
  const search = useSearch(isReady ? { method: "solve", form, args: [] } : undefined);
  const answer = search.report?.state === "done" ? search.report.result : undefined;
  const props = { form, reading, edit };

  return (
    <>
      <section class="card puzzle" aria-label="Puzzle">
        <GamePicker
          reading={reading}
          plain={new Map(form.rules).has("goal") ? PLAIN : gameName("")}
          onPick={(game) => edit(withGame(form, game))}
        />
        <HandFields {...props} hasTarget />
        <Rules {...props} hasGoal />
      </section>
      <section class="card result" aria-label="Answer" aria-busy={search.isStale}>
        <div aria-live="polite">
          {answer && <Headline answer={answer} />}
          <Unproven search={search} />
        </div>
        <Refused reading={reading} unused={UNUSED} />
        {isReadable && !isReady && (
          <p class="prompt">Type or tap {reading.hand.length > 0 ? "a target" : "some numbers"}.</p>
        )}
        <p class="note">
          {goalInWords(reading)} {rulesInWords(reading)}
        </p>
        <DoubtNote doubt={answer?.doubt} />
        {answer?.status === "solved" && (
          <>
            <Steps steps={answer.way.steps} />
            <Solutions key={link("solve", form)} form={form} />
          </>
        )}
        {!form.numbers && <Examples view="solve" />}
      </section>
    </>
  );
}

function Headline({ answer }: { answer: Answer }): JSX.Element {
  if (answer.status === "none") {
    return (
      <>
        <p class="badge">Proven</p>
        <p class="value words">No solution</p>
      </>
    );
  }
  const { value, expression } = answer.way;
  const gap = BigInt(value) - BigInt(answer.target);
  const distance = gap > 0n ? `${gap} above` : `${-gap} below`;
  return (
    <>
      <p class={gap === 0n ? "badge good" : "badge warning"}>
        {gap === 0n ? "Exact" : `${distance} ${typeset(answer.target)}, proven best`}
      </p>
      <p class="equation">
        <span class={value.length > 7 ? "value words" : "value"}>{typeset(value)}</span>{" "}
        <span class="expression">= {typeset(expression)}</span>
      </p>
    </>
  );
}

const FIRST_SHOWN = 50;

function Solutions({ form }: { form: Form }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const [shown, setShown] = useState(FIRST_SHOWN);
  const search = useSearch(isOpen ? { method: "solutions", form, args: [] } : undefined);
  const all = search.report?.state === "done" ? search.report.result : [];
  return (
    <details class="solutions" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>All solutions</summary>
      <div aria-live="polite">
        <Unproven search={search} loss="there is no list, but the answer above still holds" />
        {all.length > 0 && (
          <p class="note">
            {all.length === 1
              ? "There is one distinct solution."
              : `${all.length} distinct solutions, simplest first.`}
          </p>
        )}
      </div>
      <ul aria-label="Solutions">
        {all.slice(0, shown).map((expression) => (
          <li key={expression}>{typeset(expression)}</li>
        ))}
      </ul>
      {all.length > shown && (
        <button type="button" onClick={() => setShown(4 * shown)}>
          Show more
        </button>
      )}
    </details>
  );
}
