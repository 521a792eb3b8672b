// The library on the page's own thread, for the calls that need no search.

import init, * as wasm from "../../wasm/pkg/numgame";
import address from "../../wasm/pkg/numgame_bg.wasm?url";

export type {
  Answer,
  Cell,
  Deal,
  Failure,
  Flaw,
  Followed,
  Form,
  Grid,
  Hints,
  Progress,
  Way,
} from "../../wasm/pkg/numgame";
export { choices, evaluate, follow, switches } from "../../wasm/pkg/numgame";

export let module: WebAssembly.Module;

/** Downloads the library. Nothing else here may be used before that. */
export async function load(): Promise<void> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`The server answered ${response.status}`);
  // Streaming would depend on the type that the host gives the file.
  module = await WebAssembly.compile(await response.arrayBuffer());
  await init({ module_or_path: module });
}

export interface Reading extends wasm.Reading {
  /** Whether there is a puzzle to solve: numbers and a target, or an equation. */
  isWhole: boolean;
  /** The value that a rule option has, from the form or from its game. */
  stated(name: string): string;
  /** The value in force, which differs where other options overrule this one. */
  setting(name: string): string;
  isOn(name: string): boolean;
  /** The message for a field, if it is at fault. */
  fault(field: string): string | undefined;
  /** Whether nothing is at fault, but perhaps the fields that a view does not use. */
  isSound(...unused: string[]): boolean;
}

export function read(form: wasm.Form): Reading {
  const reading = wasm.read(form);
  const stated = new Map(reading.settings);
  const inForce = new Map([...stated, ...reading.overruled]);
  return {
    ...reading,
    isWhole: reading.hasEquation || (reading.hand.length > 0 && reading.target !== undefined),
    stated: (name) => stated.get(name) ?? "",
    setting: (name) => inForce.get(name) ?? "",
    isOn: (name) => inForce.get(name) === "true",
    fault: (field) => reading.faults.find((fault) => fault.field === field)?.message,
    isSound: (...unused) => reading.faults.every((fault) => unused.includes(fault.field)),
  };
}
