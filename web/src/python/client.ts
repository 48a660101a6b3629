/** Runs Python for the page's widgets. */

import type { Cell, Result, RunEvent } from "../protocol.ts";

export type Loading =
  { state: "idle" | "ready" | "failed" } | { state: "loading"; loaded: number; total: number };

/** Python could not be loaded. The next `warmUp`, `run` or `call` tries again. */
export class LoadError extends Error {}

/** The function given to `call` raised or was stopped. */
export class CallError extends Error {
  constructor(readonly result: Result) {
    super(result.error?.traceback ?? String(result.stop));
  }
}

export interface RunOptions {
  seed?: number;
  onEvent?: (event: RunEvent) => void;
  signal?: AbortSignal;
}

export function warmUp(_purpose: "run" | "call" = "run"): void {}

export function onLoading(listener: (loading: Loading) => void): () => void {
  listener({ state: "idle" });
  return () => {};
}

export function run(_cells: Cell[], _options: RunOptions = {}): Promise<Result[]> {
  return Promise.reject(new LoadError("The worker is not built yet."));
}

export function call<Value = unknown>(
  _name: string,
  _values: Record<string, unknown>,
): Promise<Value> {
  return Promise.reject(new LoadError("The worker is not built yet."));
}
