// See: a grid of the targets that a hand can reach.

import type { JSX } from "preact";
import { withRule } from "../address";
import { type Cell, type Form, read } from "../engine/library";
import { useSearch } from "../engine/use-search";
import { Refused, TextField } from "../form/fields";
import { GamePicker, withGame } from "../form/game";
import { HandFields } from "../form/hand";
import { Rules } from "../form/rules";
import { PLAIN, rulesInWords } from "../form/words";
import { type Edit, SAME_STEP } from "../history";
import { Examples } from "../parts/examples";
import { DoubtNote, Steps, typeset } from "../parts/maths";
import { Roving } from "../parts/roving";
import { Unproven } from "../parts/unproven";
import { usePrinter, Worksheet } from "./worksheet";

export function See({ form, edit }: { form: Form; edit: Edit }): JSX.Element {
  // The target only picks a cell, and must not start the search again.
  const asked = { ...withRule(form, "goal", "exact"), target: "", level: "" };
  const reading = read(asked);
  const isReady = reading.isSound() && reading.hand.length > 0;
  const search = useSearch(isReady ? { method: "reach", form: asked, args: [] } : undefined);
  const grid = search.result;
  const cells = grid?.cells;
  const made = cells?.filter((cell) => cell.way).length ?? 0;
  const [sheet, printSheet] = usePrinter();
  const props = { form, reading, edit };

  return (
    <>
      <section class="card puzzle" aria-label="Puzzle">
        <GamePicker reading={reading} plain={PLAIN} onPick={(game) => edit(withGame(form, game))} />
        <HandFields {...props} />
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
              {made} of {cells.length} can be made
            </h2>
          )}
          <Unproven search={search} />
        </div>
        <Refused reading={reading} unused={[]} />
        {reading.isSound() && !isReady && (
          <p class="prompt">Type or tap some numbers, to see all that they make.</p>
        )}
        <p class="note">{rulesInWords(reading)}</p>
        <DoubtNote doubt={grid?.doubt} />
        {made > 0 && (
          <div class="actions printing">
            <button type="button" onClick={() => printSheet("questions")}>
              Print worksheet
            </button>
            <button type="button" onClick={() => printSheet("answers")}>
              Print answers
            </button>
          </div>
        )}
        {cells && (
          <Grid
            cells={cells}
            chosen={form.target.trim()}
            onChoose={(target) => edit({ target }, SAME_STEP)}
          />
        )}
        {!form.numbers && <Examples view="see" />}
      </section>
      {grid && made > 0 && <Worksheet reading={reading} grid={grid} sheet={sheet} />}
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
