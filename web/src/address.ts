// The address is the page's state: `#solve?numbers=3+3+8+8&game=24`. Rules have the names of their flags.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Form } from "./engine/library";

const VIEWS = ["solve", "see", "practise"] as const;
export type View = (typeof VIEWS)[number];

const FIELDS = ["numbers", "target", "from", "to", "level"] as const;
export const BLANK: Form = { numbers: "", target: "", from: "", to: "", level: "", rules: [] };

/** Changes the form. Changes of one `run`, such as the keys typed in a field, are one step for Back. */
export type Edit = (changes: Partial<Form>, run?: string) => void;

/** A run that goes on from the last change, whatever that was. */
export const SAME_STEP = "same step";

export function link(view: View, form: Form): string {
  const typed = FIELDS.filter((field) => form[field]).map((field) => [field, form[field]]);
  const query = new URLSearchParams([...typed, ...form.rules]).toString();
  return query ? `#${view}?${query}` : `#${view}`;
}

export function withRule(form: Form, name: string, value: string | undefined): Form {
  const rules = new Map(form.rules);
  if (value === undefined) rules.delete(name);
  else rules.set(name, value);
  return { ...form, rules: [...rules] };
}

/** The rules of the form's game, with nothing laid over them. */
export function gameAlone(form: Form): Form["rules"] {
  return form.rules.filter(([name]) => name === "game");
}

function parse(hash: string): { view: View; form: Form } {
  const view = VIEWS.find((name) => hash.startsWith(`#${name}`)) ?? "solve";
  const query = new URLSearchParams(hash.replace(/^[^?]*/, ""));
  const form = { ...BLANK };
  for (const field of FIELDS) {
    form[field] = query.get(field) ?? "";
    query.delete(field);
  }
  if (view === "practise" && !query.has("game")) query.set("game", "24");
  return { view, form: { ...form, rules: [...query] } };
}

/** Writing the address costs a browser more than the search does, so a run's writes wait for the answer. */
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
  const lastRun = useRef<string | undefined>(undefined);

  useLayoutEffect(() => {
    const endRun = (): void => {
      lastRun.current = undefined;
    };
    addEventListener("change", endRun);
    addEventListener("hashchange", () => {
      endRun();
      setHash(location.hash);
    });
  }, []);

  const { view, form } = parse(hash);
  const edit: Edit = (changes, run) => {
    const next = link(view, { ...form, ...changes });
    const goesOn = run === SAME_STEP || (run !== undefined && run === lastRun.current);
    if (next === hash) return;
    if (run !== SAME_STEP) lastRun.current = run;
    setHash(next);
    if (goesOn) {
      unwritten = next;
      setTimeout(write, WRITE_DELAY_MS);
    } else {
      write();
      history.pushState(null, "", next);
    }
  };
  return { view, form, edit };
}
