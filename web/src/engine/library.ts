// The library on the page's own thread, for the calls that need no search.

import init, * as wasm from "../../wasm/pkg/numgame";
import address from "../../wasm/pkg/numgame_bg.wasm?url";

export type { Answer, Cell, Deal, Failure, Fault, Flaw, Form, Progress, Way } from "../../wasm/pkg/numgame";
export { choices } from "../../wasm/pkg/numgame";

// Streaming would depend on the type that the host gives the file.
export const module = await WebAssembly.compile(await (await fetch(address)).arrayBuffer());
await init({ module_or_path: module });

export interface Reading extends wasm.Reading {
  /** The value in force of a rule option. */
  setting(name: string): string;
  isOn(name: string): boolean;
  /** The message for a field, if it is at fault. */
  fault(field: string): string | undefined;
  /** Whether nothing is at fault, but perhaps the fields that a view does not use. */
  isSound(...unused: string[]): boolean;
}

export function read(form: wasm.Form): Reading {
  const reading = wasm.read(form);
  const settings = new Map(reading.settings);
  return {
    ...reading,
    setting: (name) => settings.get(name) ?? "",
    isOn: (name) => settings.get(name) === "true",
    fault: (field) => reading.faults.find((fault) => fault.field === field)?.message,
    isSound: (...unused) => reading.faults.every((fault) => unused.includes(fault.field)),
  };
}
