// A hand's cards, and the box in which its answer is typed or tapped.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Reading } from "../engine/library";
import { sign, typeset } from "../parts/maths";
import { Roving } from "../parts/roving";
import { OPERATORS } from "./words";

interface Props {
  reading: Reading;
  isClosed: boolean;
  isWrong: boolean;
  takesFocus: boolean;
  onAnswer(text: string): void;
}

export function AnswerBox({ reading, isClosed, isWrong, takesFocus, onAnswer }: Props): JSX.Element {
  const box = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    // On a phone, that would cover the cards with a keyboard.
    if (takesFocus && !matchMedia("(pointer: coarse)").matches) box.current?.focus();
  }, [takesFocus]);

  const before = (): string => box.current?.value.slice(0, box.current.selectionStart) ?? "";
  /** Puts `text` at the caret, in place of the selection and of `erased` characters before it. */
  const type = (text: string, erased = 0): void =>
    box.current?.setRangeText(text, before().length - erased, box.current.selectionEnd, "end");
  const typeCard = (card: string): void => {
    const standsApart = /\d$/.test(before()) && !reading.isOn("concat");
    type((standsApart ? " " : "") + (/^\d+$/.test(card) ? card : `(${card})`));
  };
  const erase = (): void => type("", before().match(/ ?\S ?$|\s$/u)?.[0].length ?? 0);

  const submit = (event: Event): void => {
    event.preventDefault();
    const text = box.current?.value.trim();
    if (text) onAnswer(text);
    else box.current?.focus();
  };
  // Enter checks, except after a step that has yet to reach the target.
  const onKeyDown = (event: KeyboardEvent): void => {
    const result = before().match(/=([^=\n]*)$/)?.[1];
    const goesOn = result !== undefined && result.trim() !== reading.target;
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing && !goesOn) submit(event);
  };

  return (
    <form id="answering" onSubmit={submit}>
      <Roving label="Cards" class="cards">
        {reading.hand.map((card, place) => (
          <button key={place} type="button" disabled={isClosed} onClick={() => typeCard(card)}>
            {typeset(card)}
          </button>
        ))}
      </Roving>
      {!isClosed && (
        <>
          <div class="field">
            <label for="answer">Your answer: an expression, or steps</label>
            <textarea
              ref={box}
              id="answer"
              rows={2}
              aria-invalid={isWrong}
              aria-describedby="verdict"
              autocomplete="off"
              autocapitalize="off"
              spellcheck={false}
              onKeyDown={onKeyDown}
            />
          </div>
          <Roving label="Signs" class="keys">
            {signs(reading).map(([typed, label]) => (
              <button key={typed} type="button" aria-label={label} onClick={() => type(typed)}>
                {typeset(typed).trim().replace("√(", "√")}
              </button>
            ))}
            <button type="button" aria-label="Delete" onClick={erase}>
              ⌫
            </button>
          </Roving>
        </>
      )}
    </form>
  );
}

/** What each key types, and its name, for the signs that the rules allow. */
function signs({ setting, isOn }: Reading): [typed: string, label: string][] {
  const hasSign = (operator: string): boolean =>
    setting("ops").includes(operator) || (operator === "-" && isOn("negation"));
  const operators = [...OPERATORS].filter(([operator]) => hasSign(operator));
  const others: [option: string, typed: string, label: string][] = [
    ["brackets", "(", "Open bracket"],
    ["brackets", ")", "Close bracket"],
    ["sqrt", "sqrt(", "Square root"],
    ["factorial", "!", "Factorial"],
    ["decimal-point", ".", "Point"],
  ];
  return [
    ...operators.map(([operator, label]): [string, string] => [` ${sign(operator)} `, label]),
    ...others.filter(([option]) => isOn(option)).map(([, ...key]) => key),
  ];
}
