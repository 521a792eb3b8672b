// The choice of a game.

import type { JSX } from "preact";
import { BLANK, gameAlone } from "../address";
import { choices, type Form, type Reading, read } from "../engine/library";
import { recall, remember } from "../storage";
import { SelectField } from "./fields";
import { gameName } from "./words";

interface Props {
  reading: Reading;
  /** The name of the default rules, where they are on offer. */
  plain?: string;
  onPick(game: Form["rules"]): void;
}

export function GamePicker({ reading, plain, onPick }: Props): JSX.Element {
  const games = choices("game").map((game): [string, string] => [game, gameName(game)]);
  const fault = reading.fault("game");
  return (
    <SelectField
      name="game"
      label="Game"
      value={fault ? "unreadable" : reading.setting("game")}
      fault={fault}
      options={plain ? [["", plain], ...games] : games}
      onEdit={(game) => onPick(game ? [["game", game]] : [])}
    />
  );
}

/** A game may bring its own numbers or target. What was typed is set aside, and returns with the next game. */
export function withGame(form: Form, game: Form["rules"]): Form {
  const before = ownFields(gameAlone(form));
  const after = ownFields(game);
  const next = { ...form, rules: game };
  for (const field of ["numbers", "target"] as const) {
    const typed = form[field] === before[field] ? recall(`typed-${field}`, form[field]) : form[field];
    remember(`typed-${field}`, typed);
    next[field] = after[field] ?? typed;
  }
  return next;
}

/** A blank target stands for the game's. */
function ownFields(game: Form["rules"]): Partial<Form> {
  const { onlyHand, target } = read({ ...BLANK, rules: game });
  return { numbers: onlyHand, target: target === undefined ? undefined : "" };
}
