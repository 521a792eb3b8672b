// Every hand that has been started, with its working and its hints.

import { useState } from "preact/hooks";
import type { Deal, Hints, Reading } from "../engine/library";
import { recall, remember } from "../storage";

export interface Attempt extends Deal {
  /** The settings that it is played under, as JSON. */
  rules: string;
  /** Whether it has been neither solved nor given up. */
  isOpen?: boolean;
  working?: string;
  /** The right answer that was given, if one was. */
  answer?: string;
  /** How many hints count against the score. */
  hints: number;
  /** The steps that hints have given away, and the hint on show. */
  revealed?: string[];
  hint?: Hints;
}

/** The attempts, with the latest to change last. */
export function useAttempts(): [Attempt[], (attempts: Attempt[]) => void] {
  const [attempts, setAttempts] = useState(() => recall<Attempt[]>("played", []));
  const keep = (next: Attempt[]): void => {
    setAttempts(next);
    remember("played", next);
  };
  return [attempts, keep];
}

/** An attempt may have been stored before some of the options existed. */
export function isUnder({ rules }: Attempt, reading: Reading): boolean {
  const settings: Reading["settings"] = JSON.parse(rules);
  return settings.every(([name, value]) => reading.stated(name) === value);
}

export function score(attempts: Attempt[]): [name: string, figure: string][] {
  const ended = attempts.filter((attempt) => !attempt.isOpen);
  const solved = ended.filter((attempt) => attempt.answer).length;
  const streak = ended.length - 1 - ended.findLastIndex((attempt) => !attempt.answer);
  const hints = attempts.reduce((sum, attempt) => sum + attempt.hints, 0);
  return [
    ["Solved", `${solved} of ${ended.length}`],
    ["In a row", `${streak}`],
    ["Hints", `${hints}`],
  ];
}

/** A score of nothing, which loses no unfinished working. */
export function withoutScore(attempts: Attempt[]): Attempt[] {
  return attempts.filter((attempt) => attempt.isOpen).map((attempt) => ({ ...attempt, hints: 0 }));
}
