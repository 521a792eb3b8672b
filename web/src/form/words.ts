// The page's words for the library's games and rules.

import type { Reading } from "../engine/library";
import { sign } from "../parts/maths";

const GAMES = new Map([
  ["", "At or above the target"],
  ["24", "24 game"],
  ["countdown", "Countdown"],
  ["countdown-ml", "Countdown for models"],
  ["krypto", "Krypto"],
  ["century", "Century"],
  ["four-fours", "Four fours"],
  ["year", "Year puzzle"],
]);

/** The name for no game, where the default goal does not apply. */
export const PLAIN = "Plain rules";

export function gameName(game: string): string {
  return GAMES.get(game) ?? game;
}

/** Each option with a few values: its label, and for each value a name and a sentence. */
export const CHOICES: Record<string, [label: string, values: Record<string, [string, string]>]> = {
  goal: [
    "Goal",
    {
      "at-least": ["At or above", "Make the smallest integer at or above the target."],
      "at-most": ["At or below", "Make the largest integer at or below the target."],
      nearest: ["Nearest", "Make the integer that is nearest to the target."],
      exact: ["Exact", "Make the target exactly."],
    },
  ],
  use: [
    "Numbers to use",
    {
      all: ["All, once each", "Use every number once"],
      any: ["Any, once each", "Use any of the numbers once"],
      repeat: ["Any, repeatedly", "Use the numbers as often as you like"],
    },
  ],
  intermediates: [
    "A step may give",
    {
      fractions: ["Fractions", ""],
      integers: ["Integers", "No step may be a fraction."],
      "non-negative": ["Integers from 0", "No step may be a fraction or negative."],
      positive: ["Integers from 1", "Every step must be a positive integer."],
    },
  ],
};

export const OPERATORS = new Map([
  ["+", "Add"],
  ["-", "Subtract"],
  ["*", "Multiply"],
  ["/", "Divide"],
  ["^", "Power"],
  ["|", "Join results"],
]);

export const SWITCHES = new Map([
  ["brackets", "Brackets"],
  ["negation", "Negation"],
  ["sqrt", "Square roots"],
  ["factorial", "Factorials"],
  ["double-factorial", "Double factorials"],
  ["in-order", "Keep the order"],
  ["left-to-right", "Left to right"],
  ["concat", "Write together"],
  ["any-order", "… in any order"],
  ["decimal-point", "Decimal points"],
  ["repeating", "Repeating decimals"],
  ["digits", "Read as digits"],
]);

/** Why a switch cannot be changed, for those that other options can overrule. */
export const OVERRULED = new Map([
  ["ops", "“Exactly these operators” decides those that are greyed out."],
  ["brackets", "“Left to right” or “Most pairs of brackets” decides this."],
  ["in-order", "“Write together” keeps the order, unless “… in any order” is ticked."],
  ["any-order", "“Keep the order” or “Numbers to use” decides this."],
]);

export const TEXTS = new Map([
  ["with-ops", "Exactly these operators"],
  ["max-brackets", "Most pairs of brackets"],
  ["max-step", "Largest step"],
]);

export function goalInWords({ setting, hasEquation }: Reading): string {
  if (hasEquation) return "Make both sides equal.";
  return CHOICES.goal?.[1][setting("goal")]?.[1] ?? "";
}

/** The other rules in force, in a few sentences. */
export function rulesInWords({ setting, isOn, needsNumbers }: Reading): string {
  const keepsOrder = isOn("in-order");
  const sentence = (name: string): string => CHOICES[name]?.[1][setting(name)]?.[1] ?? "";
  const usage = sentence("use") + (keepsOrder ? ", in order" : "");
  const demanded = [...setting("with-ops")];
  const operators = demanded.length > 0 ? ["exactly", ...demanded] : [...new Set(setting("ops"))];
  const signs = [
    ...operators.map(sign),
    isOn("sqrt") && "√",
    isOn("factorial") && "!",
    isOn("double-factorial") && "!!",
  ].filter(Boolean);
  return [
    `${needsNumbers ? `${usage},` : "Fill each blank"} with ${signs.join("\u00a0") || "no operator"}`,
    isOn("negation") ? "and negation." : ".",
    sentence("intermediates"),
    isOn("concat") && `${keepsOrder ? "Neighbours" : "Numbers"} may be written together.`,
    isOn("decimal-point") && "A number may hold a point.",
    isOn("repeating") && "Digits after a point may repeat, as in .(4).",
    isOn("left-to-right") && "Work from left to right.",
    isOn("brackets")
      ? setting("max-brackets") && `Pairs of brackets: at most ${setting("max-brackets")}.`
      : "No brackets.",
    setting("max-step") && `No step may pass ${setting("max-step")}.`,
  ]
    .filter(Boolean)
    .join(" ")
    .replace(" .", ".");
}
