// What the page and its worker say to each other.

import type { Failure, Form, Progress, Search } from "../../wasm/pkg/numgame";

export type Method = "solve" | "hints" | "solutions" | "fill" | "fillings" | "reach" | "deal" | "check";
export type Result<M extends Method> = ReturnType<Search[M]>;

export interface Job<M extends Method = Method> {
  method: M;
  form: Form;
  args: Parameters<Search[M]>;
}

export interface Request {
  module: WebAssembly.Module;
  /** The bytes that a search may hold. */
  memory: number;
  /** An object URL, which the page revokes to stop the search. */
  permit: string;
  job?: Job;
}

export type Report<T = unknown> =
  | { state: "running"; progress: Progress }
  | { state: "done"; result: T }
  | { state: "failed"; failure: Failure };
