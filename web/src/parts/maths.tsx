// Expressions and steps, with the signs that people write.

import type { JSX } from "preact";

/** A stroke without spaces is that of a fraction, and stays. */
export function typeset(text: string): string {
  return text.replaceAll(" * ", " × ").replaceAll(" / ", " ÷ ").replaceAll("-", "−").replaceAll("sqrt", "√");
}

export function sign(operator: string): string {
  return typeset(` ${operator} `).trim();
}

export function Steps({ steps, label = "Steps" }: { steps: string[]; label?: string }): JSX.Element | null {
  if (steps.length === 0) return null;
  return (
    <ol class="steps" aria-label={label}>
      {steps.map((step, place) => {
        const [operation, result] = typeset(step).split(" = ");
        return (
          <li key={place}>
            <span>
              {operation} = <b>{result}</b>
            </span>
          </li>
        );
      })}
    </ol>
  );
}

/** A result that rests on a limit which nobody chose must say so. */
export function DoubtNote({ doubt }: { doubt: string | undefined }): JSX.Element | null {
  if (!doubt) return null;
  return (
    <p class="note">
      Proven {doubt}.{doubt.includes("steps") && " To look further, raise “Largest step” in the rules."}
    </p>
  );
}
