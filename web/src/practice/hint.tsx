// Hints, which give away one more step each time.

import type { JSX } from "preact";
import type { Hints } from "../engine/library";
import { Steps, typeset } from "../parts/maths";
import type { Attempt } from "./score";

/** Shows `hints` up to the first step that is news, and counts that step. */
export function reveal(hints: Hints, { revealed = [], hints: count }: Attempt): Partial<Attempt> {
  const steps = hints.steps?.map((step, place, all) => (place === all.length - 1 ? veiled(step) : step));
  const news = steps?.find((step) => !revealed.includes(step));
  if (!steps || !news) return { hint: { ...hints, steps } };
  return {
    hint: { ...hints, steps: steps.slice(0, steps.indexOf(news) + 1) },
    revealed: [...revealed, news],
    hints: count + 1,
  };
}

const OPERAND = /\(-?\d+(\/\d+)?\)|-?[\d.]+(\/\d+|\(\d+\))?/g;

/** The last step would give the whole answer away, so it shows only its operator. */
function veiled(step: string): string {
  const [operation = "", result] = step.split(" = ");
  return `${operation.replace(OPERAND, "□")} = ${result}`;
}

export function Hint({ hint: { inHand, goesBack, steps } }: { hint: Hints }): JSX.Element {
  if (!steps) return <p class="verdict">This hand cannot make the target. Answer “no solution”.</p>;
  if (steps.length === 0)
    return <p class="verdict">The target is already in hand, and needs no further step.</p>;
  return (
    <div class="verdict hint">
      <p>
        <b>Hint:</b> {goesBack ? "your steps lose the target. Go back to" : "from"}{" "}
        {typeset(inHand.join(", "))}
      </p>
      <Steps label="Hints" steps={steps} />
    </div>
  );
}
