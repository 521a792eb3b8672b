// The box in which an answer is typed, and the cards and keys with which it is tapped.

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { evaluate, type Form, follow, type Reading } from "../engine/library";
import { OPERATORS } from "../form/words";
import { sign, typeset } from "../parts/maths";
import { Roving } from "../parts/roving";
import { Cards } from "./cards";

interface Props {
  form: Form;
  reading: Reading;
  working: string;
  isOpen: boolean;
  isWrong: boolean;
  takesFocus: boolean;
  onEdit(working: string): void;
  onAnswer(text: string): void;
  /** What is said of the answer. */
  children: ComponentChildren;
}

/** What one key or card has typed: a card in brackets, a root, a step's result, a number, or a sign. */
const LAST_TAP = /(\((-\d+|-?\d+\/\d+)\)|sqrt\(| = [-\d/]+|(?<=\d) \d+|\d+| [^\s\d] |.)$/su;

/** The signs that follow a number: operators, which are typed between spaces, and the factorial. */
const NEEDS_OPERAND = /^[ !]/;

function asOperand(number: string): string {
  return /^\d+$/.test(number) ? number : `(${number})`;
}

export function AnswerBox(props: Props): JSX.Element {
  const { form, reading, working, isOpen, isWrong, takesFocus, onEdit, onAnswer, children } = props;
  const box = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    // On a phone, that would cover the cards with a keyboard.
    if (takesFocus && !matchMedia("(pointer: coarse)").matches) box.current?.focus();
  }, [takesFocus]);
  useLayoutEffect(() => {
    if (box.current?.selectionStart === working.length) box.current.scrollTo(0, box.current.scrollHeight);
  });

  const before = (): string => box.current?.value.slice(0, box.current.selectionStart) ?? "";
  const line = (): string => before().split("\n").at(-1) ?? "";
  const isAfterStep = (): boolean => line().includes("=") && follow(form, before()).rest === "";

  /** Puts `text` at the caret, in place of the selection and of `erased` characters before it. */
  const type = (text: string, erased = 0): void => {
    box.current?.setRangeText(text, before().length - erased, box.current.selectionEnd, "end");
    onEdit(box.current?.value ?? "");
  };
  // After a step, a key starts the next; as on a calculator, an operator takes the last result.
  const typeSign = (text: string): void => {
    const result = line().split("=").at(-1)?.trim() ?? "";
    const opening = `\n${NEEDS_OPERAND.test(text) ? asOperand(result) : ""}`;
    type(isAfterStep() ? opening + text : text);
  };
  const typeCard = (card: string): void => {
    const standsApart = /\d$/.test(line()) && !isAfterStep() && !reading.isOn("concat");
    typeSign((standsApart ? " " : "") + asOperand(card));
  };
  const typeResult = (): void => {
    if (line().trim() && !line().includes("=")) type(` = ${evaluate(form, line()) ?? ""}`);
  };
  const erase = (): void => {
    const last = before().match(LAST_TAP)?.[0] ?? "";
    const isJoinedDigits = reading.isOn("digits") && /^ ?\d+$/.test(last);
    type("", isJoinedDigits ? 1 : last.length);
  };

  const submit = (event: Event): void => {
    event.preventDefault();
    if (working.trim()) onAnswer(working.trim());
    else box.current?.focus();
  };
  // Enter checks, except after a right step that leaves more to do.
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    if (!isAfterStep() || follow(form, before()).isSolved) submit(event);
  };

  const key = (face: string, label: string, onTap: () => void): JSX.Element => (
    <button key={label} type="button" aria-label={label} onClick={onTap}>
      {face}
    </button>
  );
  return (
    <form id="answering" onSubmit={submit}>
      <Cards
        reading={reading}
        followed={follow(form, isOpen ? working : "")}
        onTap={isOpen ? typeCard : undefined}
      />
      <div class={isOpen ? "slate open" : "slate"}>
        {isOpen && (
          <div class="field">
            <label for="answer">Your answer</label>
            <textarea
              ref={box}
              id="answer"
              value={working}
              placeholder="An expression, or steps"
              aria-invalid={isWrong}
              aria-describedby="verdict"
              autocomplete="off"
              autocapitalize="off"
              spellcheck={false}
              onInput={(event) => onEdit(event.currentTarget.value)}
              onKeyDown={onKeyDown}
            />
          </div>
        )}
        {children}
      </div>
      {isOpen && (
        <Roving label="Signs" class="keys signs">
          {signs(reading).map(([typed, label]) =>
            key(typeset(typed).trim().replace("√(", "√"), label, () => typeSign(typed)),
          )}
          {key("=", "Equals", typeResult)}
          {key("↵", "New line", () => type("\n"))}
          {key("⌫", "Delete", erase)}
        </Roving>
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
    ["double-factorial", "!!", "Double factorial"],
    ["decimal-point", ".", "Point"],
  ];
  return [
    ...operators.map(([operator, label]): [string, string] => [` ${sign(operator)} `, label]),
    ...others.filter(([option]) => isOn(option)).map(([, ...key]) => key),
  ];
}
