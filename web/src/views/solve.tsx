// Solve: the best value for a hand and a target, and the ways to make it.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Edit, link } from "../address";
import { type Answer, type Form, read } from "../engine/library";
import { refusal, useSearch } from "../engine/use-search";
import { HandFields } from "../form/hand";
import { GamePicker, Rules } from "../form/rules";
import { gameName, goalInWords, PLAIN, rulesInWords } from "../form/words";
import { Examples } from "../parts/examples";
import { DoubtNote, Steps, typeset } from "../parts/maths";
import { Unproven } from "../parts/unproven";

export function Solve({ form, edit }: { form: Form; edit: Edit }): JSX.Element {
  const reading = read(form);
  const isReadable = reading.isSound("from", "to", "level");
  const isReady = isReadable && reading.hand.length > 0 && reading.target !== undefined;
  const search = useSearch(isReady ? { method: "solve", form, args: [] } : undefined);
  const answer = search.report?.state === "done" ? search.report.result : undefined;
  const refused = refusal(search);
  const props = { form, reading, edit };

  return (
    <>
      <section class="card puzzle" aria-label="Puzzle">
        <GamePicker {...props} plain={new Map(form.rules).has("goal") ? PLAIN : gameName("")} />
        <HandFields {...props} hasTarget refusal={refused} />
        <Rules {...props} hasGoal />
      </section>
      <section class="card result" aria-label="Answer" aria-busy={search.isStale}>
        <div aria-live="polite">
          {answer && <Headline answer={answer} />}
          {!refused && <Unproven search={search} />}
        </div>
        {(!isReadable || refused) && <p class="prompt">Correct what is marked.</p>}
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
        <Unproven search={search} />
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
