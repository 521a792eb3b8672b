// Solve: the best value for a hand and a target, or the filling of an equation, and all the others.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { link } from "../address";
import { type Form, read, type Way } from "../engine/library";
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
  const isReady = isReadable && reading.isWhole;
  const { hasEquation } = reading;
  const solving = useSearch(isReady && !hasEquation ? { method: "solve", form, args: [] } : undefined);
  const filling = useSearch(isReady && hasEquation ? { method: "fill", form, args: [] } : undefined);
  const search = hasEquation ? filling : solving;
  const answer = solving.result;
  const filled = filling.result;
  const line = filled?.lines[0];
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
          {answer?.status === "solved" && <Headline way={answer.way} target={answer.target} />}
          {line && <Filled line={line} />}
          {(answer?.status === "none" || filled?.lines.length === 0) && <NoSolution />}
          <Unproven search={search} />
        </div>
        <Refused reading={reading} unused={UNUSED} />
        {isReadable && !isReady && (
          <p class="prompt">Type or tap {reading.hand.length > 0 ? "a target" : "some numbers"}.</p>
        )}
        <p class="note">
          {goalInWords(reading)} {rulesInWords(reading)}
        </p>
        <DoubtNote doubt={(answer ?? filled)?.doubt} />
        {answer?.status === "solved" && <Steps steps={answer.way.steps} />}
        {(answer?.status === "solved" || line) && (
          <Solutions key={link("solve", form)} form={form} method={hasEquation ? "fillings" : "solutions"} />
        )}
        {!form.numbers && !hasEquation && <Examples view="solve" />}
      </section>
    </>
  );
}

function NoSolution(): JSX.Element {
  return (
    <>
      <p class="badge">Proven</p>
      <p class="value words">No solution</p>
    </>
  );
}

function Filled({ line }: { line: string }): JSX.Element {
  return (
    <>
      <p class="badge good">Exact</p>
      <p class="value words">{typeset(line)}</p>
    </>
  );
}

/** A value and a target that differ are integers. */
function distance(value: string, target: string): string {
  const gap = BigInt(value) - BigInt(target);
  return `${gap > 0n ? `${gap} above` : `${-gap} below`} ${typeset(target)}`;
}

function Headline({ way: { value, expression }, target }: { way: Way; target: string }): JSX.Element {
  const isExact = value === target;
  return (
    <>
      <p class={isExact ? "badge good" : "badge warning"}>
        {isExact ? "Exact" : `${distance(value, target)}, proven best`}
      </p>
      <p class="equation">
        <span class={value.length > 7 ? "value words" : "value"}>{typeset(value)}</span>{" "}
        <span class="expression">= {typeset(expression)}</span>
      </p>
    </>
  );
}

const FIRST_SHOWN = 50;

function Solutions({ form, method }: { form: Form; method: "solutions" | "fillings" }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const [shown, setShown] = useState(FIRST_SHOWN);
  const search = useSearch(isOpen ? { method, form, args: [] } : undefined);
  const all = search.result?.lines ?? [];
  return (
    <details class="solutions" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>All solutions</summary>
      <div aria-live="polite">
        <Unproven search={search} loss="there is no list, but the answer above still holds" />
        {all.length > 0 && (
          <p class="note">
            {all.length === 1
              ? "There is one distinct solution."
              : `${all.length} distinct solutions${method === "solutions" ? ", simplest first" : ""}.`}
          </p>
        )}
        <DoubtNote doubt={search.result?.doubt} />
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
