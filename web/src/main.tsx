// Starts the page, once the library has loaded.

import { render } from "preact";
import { App } from "./app";

document.getElementById("loading")?.remove();
render(<App />, document.body);
