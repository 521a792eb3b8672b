// The hands that have been played, kept for as long as the tab is open.

import { useState } from "preact/hooks";
import type { Deal } from "../engine/library";

export interface Played extends Deal {
  /** The rules in force, as one text. */
  rules: string;
  /** The right answer that was given, if one was. */
  answer?: string;
  hints: number;
}

const KEY = "numgame-played-1";

export function usePlayed(): [Played[], (played: Played[]) => void] {
  // A browser may refuse storage; the score then lasts as long as the view.
  const [played, setPlayed] = useState((): Played[] => {
    try {
      return JSON.parse(sessionStorage.getItem(KEY) ?? "[]");
    } catch {
      return [];
    }
  });
  const keep = (next: Played[]): void => {
    setPlayed(next);
    try {
      sessionStorage.setItem(KEY, JSON.stringify(next));
    } catch {}
  };
  return [played, keep];
}

export function score(played: Played[]): [name: string, figure: string][] {
  const solved = played.filter((hand) => hand.answer).length;
  const streak = played.length - 1 - played.findLastIndex((hand) => !hand.answer);
  const hints = played.reduce((sum, hand) => sum + hand.hints, 0);
  return [
    ["Solved", `${solved} of ${played.length}`],
    ["In a row", `${streak}`],
    ["Hints", `${hints}`],
  ];
}
