// Starts the page once the library has loaded, or says that it could not be.

import { type JSX, render } from "preact";
import { App } from "./app";
import { load } from "./engine/library";
import { warmUp } from "./engine/queue";

function NotLoaded({ cause }: { cause: string }): JSX.Element {
  return (
    <div class="card not-loaded" role="alert">
      <p class="prompt">numgame could not be loaded.</p>
      <p>Check your connection. The browser must be from 2024 or later.</p>
      <p class="note">{cause}</p>
      <button type="button" class="primary" onClick={() => location.reload()}>
        Try again
      </button>
    </div>
  );
}

const page = await load()
  .then(warmUp)
  .then(
    () => <App />,
    (error: unknown) => <NotLoaded cause={String(error)} />,
  );
document.getElementById("loading")?.remove();
render(page, document.body);
