// See: a grid of the targets that a hand can reach.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Edit, withRule } from "../address";
import { type Cell, type Form, read } from "../engine/library";
import { refusal, useSearch } from "../engine/use-search";
import { Switch, TextField } from "../form/fields";
import { HandFields } from "../form/hand";
import { GamePicker, Rules } from "../form/rules";
import { PLAIN, rulesInWords } from "../form/words";
import { Examples } from "../parts/examples";
import { DoubtNote, Steps, typeset } from "../parts/maths";
import { Roving } from "../parts/roving";
import { Unproven } from "../parts/unproven";
import { Worksheet } from "./worksheet";

export function See({ form, edit }: { form: Form; edit: Edit }): JSX.Element {
  // The target only picks a cell, and must not start the search again.
  const asked = { ...withRule(form, "goal", "exact"), target: "", level: "" };
  const reading = read(asked);
  const isReady = reading.isSound() && reading.hand.length > 0;
  const search = useSearch(isReady ? { method: "reach", form: asked, args: [] } : undefined);
  const grid = search.report?.state === "done" ? search.report.result : undefined;
  const cells = grid?.cells;
  const refused = refusal(search);
  const [hasAnswers, setHasAnswers] = useState(false);
  const props = { form, reading, edit };

  return (
    <>
      <section class="card puzzle" aria-label="Puzzle">
        <GamePicker {...props} plain={PLAIN} />
        <HandFields {...props} refusal={refused} />
        <div class="row">
          {(["from", "to"] as const).map((end, place) => (
            <TextField
              key={end}
              name={end}
              label={["First target", "Last target"][place] ?? ""}
              value={form[end]}
              placeholder={reading.usualRange[place]}
              fault={reading.fault(end)}
              onEdit={(text) => edit({ [end]: text }, end)}
            />
          ))}
        </div>
        <Rules {...props} />
      </section>
      <section class="card result" aria-label="Targets" aria-busy={search.isStale}>
        <div aria-live="polite">
          {cells && (
            <h2>
              {cells.filter((cell) => cell.way).length} of {cells.length} can be made
            </h2>
          )}
          {!refused && <Unproven search={search} />}
        </div>
        {(!reading.isSound() || refused) && <p class="prompt">Correct what is marked.</p>}
        {reading.isSound() && !isReady && (
          <p class="prompt">Type or tap some numbers, to see all that they make.</p>
        )}
        <p class="note">{rulesInWords(reading)}</p>
        <DoubtNote doubt={grid?.doubt} />
        {cells && (
          <>
            <div class="actions printing">
              <button type="button" onClick={() => print()}>
                Print worksheet
              </button>
              <Switch name="answers" label="With answers" isOn={hasAnswers} onEdit={setHasAnswers} />
            </div>
            <Grid cells={cells} chosen={form.target.trim()} onChoose={(target) => edit({ target }, "cell")} />
          </>
        )}
        {!form.numbers && <Examples view="see" />}
      </section>
      {cells && <Worksheet reading={reading} cells={cells} hasAnswers={hasAnswers} />}
    </>
  );
}

interface GridProps {
  cells: Cell[];
  chosen: string;
  onChoose(target: string): void;
}

function Grid({ cells, chosen, onChoose }: GridProps): JSX.Element {
  const widest = Math.max(...cells.map((cell) => cell.target.length));
  const width = widest <= 3 ? "narrow" : widest <= 7 ? "wide" : "widest";
  const cell = cells.find(({ target }) => target === chosen);
  return (
    <div>
      <Roving label="Grid of targets" class={`grid ${width}`}>
        {cells.map(({ target, way }) => (
          <button
            key={target}
            type="button"
            class={way ? "reached" : "missed"}
            aria-label={way ? undefined : `${typeset(target)}, out of reach`}
            aria-pressed={target === chosen}
            onClick={({ currentTarget }) => {
              onChoose(target);
              currentTarget.scrollIntoView({ block: "nearest" });
            }}
          >
            {typeset(target)}
          </button>
        ))}
      </Roving>
      <div class="how" role="status">
        {!cell && <p class="note">Tap a target to see how it is made. Those struck out cannot be.</p>}
        {cell && (
          <p class="expression">
            <b>{typeset(cell.target)}</b> {cell.way ? `= ${typeset(cell.way.expression)}` : "cannot be made"}
          </p>
        )}
        {cell?.way && <Steps steps={cell.way.steps} />}
      </div>
    </div>
  );
}
