/** What a worker and its owner say to each other. */

import type { Job, RunEvent } from "../protocol.ts";
import type { Archive } from "./interpreter.ts";
import type { Bytes } from "./store.ts";

export type Purpose = "run" | "call";

/** What a program needs that has called a function outside the WebAssembly's core. */
export const WHOLE_WASM = "whole-wasm";

/** Comes first, so that Emscripten sets itself up while the WebAssembly is on its way. */
export interface Load {
  type: "load";
  script: string;
  lifeline: string;
}

/** In the place of Load and Start: the worker reads its files from storage. */
export interface StartStored extends Pick<Start, "memory" | "isWhole"> {
  type: "stored";
  lifeline: string;
}

export interface Unpack {
  type: "unpack";
  archives: Archive[];
}

export interface Start {
  type: "start";
  wasm: WebAssembly.Module;
  archives: Archive[];
  memory: number;
  /** Otherwise `wasm` is only the core. */
  isWhole: boolean;
  /** One to start from, or whether to send one ahead of "ready". */
  snapshot: Bytes | boolean;
}

export interface Request {
  type: Purpose;
  job: Job;
  /** For each module that the worker does not have, the bundle that holds it. */
  onDemand: Record<string, string>;
  /** A later request goes on in the interpreter that this run leaves. */
  isKept?: boolean;
}

export type Reply =
  | RunEvent
  | { type: "ready" }
  | { type: "loading"; module: string }
  | { type: "needs"; bundle: string; journal: string }
  | { type: "ended"; stop: "exit" | "crash" | "memory"; status: number };
