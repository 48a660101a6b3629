/** Runs Python for the page's widgets. */

import type { Cell, Job, Result } from "../protocol.ts";
import { publishedUrl, site, siteRoot } from "../site.ts";
import type { Purpose } from "./messages.ts";
import { type CourseFiles, type Kept, type Loading, Python } from "./python.ts";
import type { Outcome, Watch } from "./session.ts";

export { LoadError } from "./downloads.ts";
export { Kept } from "./python.ts";
export type { Loading };

/** The function given to `call` raised or was stopped. */
export class CallError extends Error {
  constructor(readonly result: Result) {
    super(result.error?.traceback ?? String(result.stop));
  }
}

export interface RunOptions extends Watch {
  seed?: number;
}

const listeners = new Set<(loading: Loading) => void>();
let isStored: Promise<boolean> | undefined;
let loading: Loading = { state: "idle" };
const python = new Python(`${siteRoot()}assets/kodizi/`, (now) => {
  loading = now;
  for (const listener of listeners) listener(now);
});

/** Starts loading Python, when the reader shows intent. `onLoading` hears of a failure. */
export function warmUp(purpose: Purpose = "run", { isKept = false } = {}): void {
  python.warmUp(purpose, courseFiles(), isKept).catch(() => {});
}

/** For a reader who has run Python here before. True if it is starting. Looks once a visit. */
export function startIfStored({ isKept = false } = {}): Promise<boolean> {
  isStored ??= python.startIfStored(courseFiles(), isKept);
  return isStored;
}

export function onLoading(listener: (loading: Loading) => void): () => void {
  listeners.add(listener);
  listener(loading);
  return () => listeners.delete(listener);
}

/** Runs students' code in a fresh interpreter. */
export function run(cells: Cell[], options: RunOptions = {}): Promise<Result[]> {
  return python.run(jobOf(cells, options.seed), courseFiles(), options);
}

/** Runs one more cell in `kept`. `files` names a published archive that it needs. */
export function runNext(
  kept: Kept,
  cell: Cell,
  options: RunOptions & { files?: string },
): Promise<Outcome> {
  const beside = options.files ? [archive(options.files)] : [];
  return python.runNext(kept, jobOf([cell], options.seed), { ...courseFiles(), beside }, options);
}

/** Calls the course's own code, in an interpreter that is kept between calls. */
export async function call<Value = unknown>(
  name: string,
  values: Record<string, unknown>,
): Promise<Value> {
  const job = jobOf([{ kind: "call", function: name, arguments: values }]);
  const [result] = await python.call(job, courseFiles());
  if (result.error || result.stop) throw new CallError(result);
  return result.value as Value;
}

function jobOf(cells: Cell[], seed = Math.floor(Math.random() * 2 ** 32)): Job {
  return { ...site().job, cells, seed };
}

function archive(name: string) {
  return { url: publishedUrl(name), size: 0, into: "" };
}

function courseFiles(): CourseFiles {
  const { files, bytecode, job, bundles } = site();
  return {
    code: archive(files),
    bytecode: bytecode.map(archive),
    bundles,
    memory: job.limits.memory_mb,
  };
}
