// One hand of practice: its answers, its hints and its end.

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { link } from "../address";
import type { Answer, Flaw, Form, Reading } from "../engine/library";
import { useSearch } from "../engine/use-search";
import { inPageWords } from "../form/messages";
import { rulesInWords } from "../form/words";
import { Steps, typeset } from "../parts/maths";
import { Unproven } from "../parts/unproven";
import { AnswerBox } from "./answer";
import { Hint, reveal } from "./hint";
import type { Attempt } from "./score";

interface Props {
  form: Form;
  reading: Reading;
  attempt: Attempt;
  takesFocus: boolean;
  onChange(changes: Partial<Attempt>): void;
  onNext(): void;
}

export function Round({ form, reading, attempt, takesFocus, onChange, onNext }: Props): JSX.Element {
  const { isOpen = false, working = "", answer, hint } = attempt;
  const isGivenUp = !isOpen && !answer;
  /** What the player last asked of the working. */
  const [asked, setAsked] = useState<{ check?: string; hint?: string }>({});
  const end = (answer?: string): void => {
    onChange({ isOpen: false, answer });
    setAsked({});
  };

  const solving = useSearch(isGivenUp ? { method: "solve", form, args: [] } : undefined);
  const solution = solving.result;
  const hinting = useSearch(
    asked.hint === undefined ? undefined : { method: "hints", form, args: [asked.hint] },
    (hints) => {
      onChange(reveal(hints, attempt));
      setAsked({});
    },
  );
  const checking = useSearch(
    asked.check === undefined ? undefined : { method: "check", form, args: [asked.check] },
    (flaw) => {
      if (!flaw) end(asked.check);
    },
  );
  const flaw = checking.result;

  const nextButton = useRef<HTMLButtonElement>(null);
  const wasOpen = useRef(isOpen);
  useLayoutEffect(() => {
    if (!isOpen && wasOpen.current) nextButton.current?.focus();
  }, [isOpen]);

  // A long hint is read from its newest step.
  const verdict = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => verdict.current?.scrollTo(0, flaw ? 0 : verdict.current.scrollHeight), [hint, flaw]);

  return (
    <>
      <h2>
        Make <span class="value">{typeset(reading.target ?? "")}</span>
      </h2>
      <p class="note">{rulesInWords(reading)}</p>
      <AnswerBox
        form={form}
        reading={reading}
        working={working}
        isOpen={isOpen}
        isWrong={flaw !== undefined}
        takesFocus={takesFocus}
        onEdit={(working) => onChange({ working })}
        onAnswer={(check) => setAsked({ check })}
      >
        <div
          ref={verdict}
          id="verdict"
          aria-live="polite"
          aria-busy={checking.isStale || solving.isStale || hinting.isStale}
        >
          {flaw && <Wrong flaw={flaw} />}
          {isOpen && hint && !flaw && !hinting.report && <Hint hint={hint} />}
          {answer && <Written class="verdict good" heading="Right." text={answer} />}
          {isGivenUp && working.trim() && (
            <Written class="verdict" heading="Your attempt:" text={working.trim()} />
          )}
          {solution && <Solution answer={solution} />}
          <Unproven search={checking} loss="your answer is not judged" />
          <Unproven search={solving} />
          <Unproven search={hinting} loss="there is no hint" />
        </div>
      </AnswerBox>
      {isOpen ? (
        <div key="open" class="actions">
          <button type="submit" form="answering" class="primary">
            Check
          </button>
          <button type="button" onClick={() => setAsked({ hint: working })}>
            Hint
          </button>
          <button type="button" onClick={() => end()}>
            Give up
          </button>
        </div>
      ) : (
        <div key="ended" class="actions">
          <button ref={nextButton} type="button" class="primary" onClick={onNext}>
            Next hand
          </button>
          <a href={link("solve", { ...form, level: "" })}>Open in Solve</a>
        </div>
      )}
    </>
  );
}

function Written(props: { class: string; heading: string; text: string }): JSX.Element {
  return (
    <div class={props.class}>
      <b>{props.heading}</b>
      <p class="written">{props.text}</p>
    </div>
  );
}

/** Of working in steps, only the line at fault is quoted. */
function Wrong({ flaw: { message, place } }: { flaw: Flaw }): JSX.Element {
  return (
    <div class="verdict bad">
      <p>
        <b>Not yet:</b> {inPageWords(message)}.
      </p>
      {place && (
        <p class="written">
          {place[0].split("\n").at(-1)}
          <mark>{place[1]}</mark>
          {place[2].split("\n")[0]}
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
