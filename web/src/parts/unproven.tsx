// A search that has no result: it is still running, or it ended early.

import type { JSX } from "preact";
import type { Failure, Progress, Way } from "../engine/library";
import type { Searching } from "../engine/use-search";
import { asSentence } from "../form/messages";
import { typeset } from "./maths";

interface Props {
  search: Searching<unknown>;
  /** What is missing if the search ends early, where it is not the answer that is looked for. */
  loss?: string;
}

export function Unproven({ search, loss }: Props): JSX.Element | null {
  const { report } = search;
  if (!report || report.state === "done") return null;
  const isRunning = report.state === "running";
  return (
    <div class="unproven">
      {isRunning ? (
        <Running progress={report.progress} loss={loss} />
      ) : (
        <Ended failure={report.failure} loss={loss} />
      )}
      {(isRunning || report.failure.cause === "stopped") && (
        <button type="button" onClick={isRunning ? search.stop : search.retry}>
          {isRunning ? "Stop" : "Search again"}
        </button>
      )}
    </div>
  );
}

function Running({ progress, loss }: { progress: Progress; loss?: string }): JSX.Element {
  const { seconds, done, best } = progress;
  return (
    <div>
      <p class="badge">Searching</p>
      <div aria-live="off">
        {best && !loss && <Best way={{ value: best, expression: "", steps: [] }} />}
        {done > 0 ? <progress aria-label="Progress" value={done} /> : <progress aria-label="Progress" />}
        <p class="note">
          {Math.floor(seconds)} s{done > 0 && `, about ${Math.floor(100 * done)}% done`}
        </p>
      </div>
    </div>
  );
}

function Ended({ failure, loss }: { failure: Failure; loss?: string }): JSX.Element {
  const [heading, text] = explain(failure, loss);
  return (
    <div>
      <p class="badge warning">{heading}</p>
      {"best" in failure && failure.best && !loss && <Best way={failure.best} />}
      <p class="note">{text}</p>
    </div>
  );
}

function Best({ way }: { way: Way }): JSX.Element {
  return (
    <p class="best">
      Best so far, not proven: <b>{typeset(way.value)}</b>
      {way.expression && ` = ${typeset(way.expression)}`}
    </p>
  );
}

function explain(failure: Failure, loss = "nothing is proven"): [heading: string, text: string] {
  switch (failure.cause) {
    case "stopped":
      return ["Stopped", `The search did not finish, so ${loss}.`];
    case "out-of-memory":
      return ["Out of memory", `${asSentence(loss)} Try fewer numbers, or narrower rules.`];
    case "no-deal":
      return [
        "No hand",
        "No new hand was found under these rules. Try another difficulty, or reset the score.",
      ];
    case "field":
      return ["Refused", asSentence(failure.message)];
    case "bug":
      return ["Something went wrong", failure.message];
  }
}
