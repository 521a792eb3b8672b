// The library's messages, with the page's labels and signs in place of the command's.

import { sign } from "../parts/maths";
import { CHOICES, SWITCHES, TEXTS } from "./words";

/** The command's words that the page has others for. */
const PHRASES = new Map([
  ["the template", "the equation"],
  [", or a target", ""],
  ["these intermediates forbid", `${label("intermediates")} forbids`],
  ["--ops", "“Operators”"],
]);

const FLAGS_WITH_VALUES = Object.entries(CHOICES).flatMap(([name, [, values]]) =>
  Object.keys(values).map((value) => `--${name} ${value}`),
);

/** Quoted input comes first, so that nothing in it is taken for a flag. */
const TERMS = ["`[^`]*`", ...PHRASES.keys(), ...FLAGS_WITH_VALUES, "--[a-z][a-z-]+", "(?<=^| )[*/](?= |$)"];
const JARGON = new RegExp(TERMS.join("|"), "g");

export function inPageWords(message: string): string {
  return message.replace(JARGON, (term) => PHRASES.get(term) ?? translated(term));
}

function translated(term: string): string {
  if (term.startsWith("`")) return `“${term.slice(1, -1)}”`;
  if (term.startsWith("--no-")) return `unticking ${label(term.slice(5))}`;
  return term.startsWith("--") ? label(term.slice(2)) : sign(term);
}

export function asSentence(message: string): string {
  return `${inPageWords(message).replace(/^./, (first) => first.toUpperCase())}.`;
}

/** The label of an option, or of its value if the flag has one. */
function label(flag: string): string {
  const [name = "", value = ""] = flag.split(" ");
  const [choice, values] = CHOICES[name] ?? [];
  return `“${values?.[value]?.[0] ?? choice ?? SWITCHES.get(name) ?? TEXTS.get(name) ?? name}”`;
}
