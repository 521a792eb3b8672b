// The library's messages, with the page's labels and signs in place of the command's.

import { sign } from "../parts/maths";
import { CHOICES, SWITCHES, TEXTS } from "./words";

/** Quoted input comes first, so that nothing in it is taken for a flag. */
const JARGON = /`[^`]*`|--use repeat|--[a-z][a-z-]+|these intermediates forbid|(?<=^| )[*/](?= |$)/g;

export function inPageWords(message: string): string {
  return message.replace(JARGON, (term) => {
    if (term.startsWith("`")) return `“${term.slice(1, -1)}”`;
    if (term.startsWith("--no-")) return `unticking ${label(term.slice(5))}`;
    if (term.startsWith("--")) return label(term.slice(2));
    return term.length === 1 ? sign(term) : `${label("intermediates")} forbids`;
  });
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
