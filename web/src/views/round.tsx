// One hand of practice: its answers, its hints and its end.

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Answer, Flaw, Form, Reading } from "../engine/library";
import { useSearch } from "../engine/use-search";
import { AnswerBox } from "../form/answer";
import { rulesInWords } from "../form/words";
import { Steps, typeset } from "../parts/maths";
import { Unproven } from "../parts/unproven";
import type { Played } from "./score";

interface Props {
  form: Form;
  reading: Reading;
  /** Set once the hand has been solved or given up. */
  ending: Played | undefined;
  takesFocus: boolean;
  onEnd(hints: number, answer?: string): void;
  onNext(): void;
}

export function Round({ form, reading, ending, takesFocus, onEnd, onNext }: Props): JSX.Element {
  const [tried, setTried] = useState<string>();
  const [hintsAsked, setHintsAsked] = useState(0);
  const isGivenUp = ending !== undefined && !ending.answer;

  const solving = useSearch(isGivenUp ? { method: "solve", form, args: [] } : undefined);
  const solution = solving.report?.state === "done" ? solving.report.result : undefined;
  const hinting = useSearch(hintsAsked > 0 && !ending ? { method: "hints", form, args: [] } : undefined);
  const path = hinting.report?.state === "done" ? hinting.report.result : undefined;
  // The last step would give the whole answer away.
  const hints = path?.steps?.slice(0, -1).slice(0, hintsAsked) ?? [];

  const checking = useSearch(
    tried === undefined ? undefined : { method: "check", form, args: [tried] },
    (flaw) => {
      if (!flaw) end(tried);
    },
  );
  const flaw = checking.report?.state === "done" ? checking.report.result : undefined;

  const end = (answer?: string): void => {
    onEnd(hints.length, answer);
    setTried(undefined);
  };
  const nextButton = useRef<HTMLButtonElement>(null);
  const wasOpen = useRef(!ending);
  useLayoutEffect(() => {
    if (ending && wasOpen.current) nextButton.current?.focus();
  }, [ending]);

  return (
    <>
      <h2>
        Make <span class="value">{typeset(reading.target ?? "")}</span>
      </h2>
      <p class="note">{rulesInWords(reading)}</p>
      <AnswerBox
        reading={reading}
        isClosed={ending !== undefined}
        isWrong={flaw !== undefined}
        takesFocus={takesFocus}
        onAnswer={setTried}
      />
      <div id="verdict" aria-live="polite" aria-busy={checking.isStale || solving.isStale || hinting.isStale}>
        {flaw && !ending && <Wrong flaw={flaw} />}
        {ending?.answer && (
          <div class="verdict good">
            <b>Right.</b>
            <p class="written">{ending.answer}</p>
          </div>
        )}
        {isGivenUp && solution && <Solution answer={solution} />}
        {!ending && path && (
          <div class="verdict">
            <b>Hint</b>
            <Steps label="Hints" steps={hints} />
            {!path.steps && <p>This hand cannot make the target. Answer “no solution”.</p>}
            {path.steps && hints.length < hintsAsked && (
              <p>There are no more hints: at most one step is left.</p>
            )}
          </div>
        )}
        <Unproven search={checking} />
        <Unproven search={solving} />
        <Unproven search={hinting} />
      </div>
      {ending ? (
        <div key="ended" class="actions">
          <button ref={nextButton} type="button" class="primary" onClick={onNext}>
            Next hand
          </button>
        </div>
      ) : (
        <div key="open" class="actions">
          <button type="submit" form="answering" class="primary">
            Check
          </button>
          <button type="button" onClick={() => setHintsAsked(hintsAsked + 1)}>
            Hint
          </button>
          <button type="button" onClick={() => end()}>
            Give up
          </button>
        </div>
      )}
    </>
  );
}

function Wrong({ flaw: { message, place } }: { flaw: Flaw }): JSX.Element {
  return (
    <div class="verdict bad">
      <p>
        <b>Not yet:</b> {message}.
      </p>
      {place && (
        <p class="written">
          {place[0]}
          <mark>{place[1]}</mark>
          {place[2]}
        </p>
      )}
    </div>
  );
}

function Solution({ answer }: { answer: Answer }): JSX.Element {
  if (answer.status === "none") return <p class="verdict">This hand has no solution.</p>;
  return (
    <div class="verdict">
      <p>
        <b>One way:</b> {typeset(answer.way.expression)}
      </p>
      <Steps steps={answer.way.steps} />
    </div>
  );
}
