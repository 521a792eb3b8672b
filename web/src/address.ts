// The address is the page's state: `#solve?numbers=3+3+8+8&game=24`. Rules have the names of their flags.

import type { Form } from "./engine/library";

const VIEWS = ["solve", "see", "practise"] as const;
export type View = (typeof VIEWS)[number];

const FIELDS = ["numbers", "target", "place-brackets", "from", "to", "level"] as const;
export const BLANK: Form = {
  numbers: "",
  target: "",
  "place-brackets": "",
  from: "",
  to: "",
  level: "",
  rules: [],
};

export function link(view: View, form: Form): string {
  const typed = FIELDS.filter((field) => form[field]).map((field) => [field, form[field]]);
  const query = new URLSearchParams([...typed, ...form.rules]).toString();
  return query ? `#${view}?${query}` : `#${view}`;
}

/** The option that was set last stands last. */
export function withRule(form: Form, name: string, value: string | undefined): Form {
  const others = form.rules.filter(([other]) => other !== name);
  return { ...form, rules: value === undefined ? others : [...others, [name, value]] };
}

/** The rules of the form's game, with nothing laid over them. */
export function gameAlone(form: Form): Form["rules"] {
  return form.rules.filter(([name]) => name === "game");
}

export function parse(hash: string): { view: View; form: Form } {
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
