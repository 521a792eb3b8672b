// Keeps the address in step with the form, so that Back stops at each finished puzzle and at no other.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { link, parse, type View } from "./address";
import { type Form, read } from "./engine/library";

/** Changes the form. A change is a step for Back, unless it is typing, which names its `field`. */
export type Edit = (changes: Partial<Form>, field?: string) => void;

/** In place of a field: the change is part of the last step, whatever that was. */
export const SAME_STEP = "same step";

interface Typing {
  field: string;
  onlyAdds: boolean;
  onlyErases: boolean;
}

/** Whether `whole` is `part` with nothing but insertions. */
function includesInOrder(whole: string, part: string): boolean {
  let found = 0;
  for (const character of whole) if (character === part[found]) found++;
  return found === part.length;
}

/** A puzzle is left behind when typing moves to another field, or starts to erase what it has written. */
function leavesBehind(last: Typing, next: Typing): boolean {
  return next.field !== last.field || !(next.onlyAdds || last.onlyErases);
}

function isFinished(view: View, form: Form): boolean {
  const reading = read(form);
  return reading.isSound() && (view === "see" ? reading.hand.length > 0 : reading.isWhole);
}

/** Writing the address costs a browser more than the search does, so typing's writes wait for the answer. */
const WRITE_DELAY_MS = 60;
let unwritten: string | undefined;

function write(): void {
  if (unwritten) history.replaceState(null, "", unwritten);
  unwritten = undefined;
}

addEventListener("popstate", () => {
  unwritten = undefined;
});

export function useAddress(): { view: View; form: Form; edit: Edit } {
  const [hash, setHash] = useState(location.hash);
  const lastTyping = useRef<Typing | undefined>(undefined);

  useLayoutEffect(() => {
    addEventListener("hashchange", () => {
      lastTyping.current = undefined;
      setHash(location.hash);
    });
  }, []);

  const { view, form } = parse(hash);
  const edit: Edit = (changes, field) => {
    const now = link(view, form);
    const next = link(view, { ...form, ...changes });
    if (next === now) return;
    setHash(next);
    if (field === SAME_STEP) {
      unwritten = next;
      return write();
    }
    const last = lastTyping.current;
    const typing =
      field === undefined
        ? undefined
        : { field, onlyAdds: includesInOrder(next, now), onlyErases: includesInOrder(now, next) };
    lastTyping.current = typing;
    if (!last || !typing || (leavesBehind(last, typing) && isFinished(view, form))) {
      write();
      history.pushState(null, "", next);
    } else {
      unwritten = next;
      setTimeout(write, WRITE_DELAY_MS);
    }
  };
  return { view, form, edit };
}
