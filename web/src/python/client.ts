/** Runs Python for the page's widgets. */

import type { Cell, Job, Result } from "../protocol.ts";
import { unlessAborted } from "../shared/abort.ts";
import type { Catalogue } from "../shared/translate.ts";
import { publishedUrl, site, siteRoot } from "../site.ts";
import type { Kept } from "./kept.ts";
import { type Early, launch } from "./launch.ts";
import { LoadError } from "./load-error.ts";
import type { Purpose } from "./messages.ts";
import type { CourseFiles, Loading, Python } from "./python.ts";
import { RunRecord } from "./record.ts";
import type { Outcome, Watch } from "./session.ts";
import { storeName } from "./store-name.ts";

export { Kept } from "./kept.ts";
export type { Loading };
export { LoadError };

declare const KODIZI_PYTHON_WORKER: string;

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
let hasLoaded = false;
let early: Early | undefined;
let isStored: Promise<boolean> | undefined;
let loading: Loading = { state: "idle" };
let coming: Promise<Python> | undefined;
const assets = `${siteRoot()}assets/kodizi/`;

/** Of Python's errors. They have come by the time of the first result. */
export let explanations: Catalogue<string> = { tr: {}, en: {} };

function report(now: Loading): void {
  loading = now;
  for (const listener of listeners) listener(now);
}

/** A page that is only read does without the code that runs Python. */
function load(): Promise<Python> {
  coming ??= import("./running.ts").then(
    (loaded) => {
      explanations = loaded.explanations;
      const python = new loaded.Python(assets, report);
      hasLoaded = true;
      if (early) python.adopt(early);
      return python;
    },
    (cause) => {
      coming = undefined;
      throw new LoadError(String(cause), { cause });
    },
  );
  return coming;
}

/** Shows the wait, and a failure, to a reader who has asked for Python. */
function loadInView(): Promise<Python> {
  if (!coming) report({ state: "loading", loaded: 0, total: 0 });
  return load().catch((error) => {
    report({ state: "failed" });
    throw error;
  });
}

/** Gives nothing if the reader stops before the code has come. */
async function whenLoaded<Value>(work: (python: Python) => Promise<Value>, signal?: AbortSignal) {
  const python = loadInView();
  const working = python.then(work);
  working.catch(() => {}); // after a stop, nobody waits for it
  return (await unlessAborted(python, signal)) && working;
}

/** Starts loading Python, when the reader shows intent. `onLoading` hears of a failure. */
export function warmUp(purpose: Purpose = "run", { isKept = false } = {}): void {
  const course = courseFiles();
  loadInView()
    .then((python) => python.warmUp(purpose, course, isKept))
    .catch(() => {});
}

/** For a reader who has run Python here before. True if it is starting. Looks once a visit. */
export function startIfStored({ isKept = false } = {}): Promise<boolean> {
  const start = async ({ memory }: CourseFiles) => {
    if (!(await caches.has(storeName(assets))) || hasLoaded) return false;
    const launched = launch(assets + KODIZI_PYTHON_WORKER, {
      type: "stored",
      memory,
      isWhole: isKept,
    });
    launched.catch(() => {}); // a run then starts in the usual way
    early = { launched, isWhole: isKept };
    load().catch(() => {});
    return true;
  };
  isStored ??= start(courseFiles()).catch(() => false);
  return isStored;
}

export function onLoading(listener: (loading: Loading) => void): () => void {
  listeners.add(listener);
  listener(loading);
  return () => listeners.delete(listener);
}

/** Runs students' code in a fresh interpreter. */
export async function run(cells: Cell[], options: RunOptions = {}): Promise<Result[]> {
  const [job, course] = [jobOf(cells, options.seed), courseFiles()];
  const results = await whenLoaded((python) => python.run(job, course, options), options.signal);
  return results ?? stopped();
}

/** Runs one more cell in `kept`. `files` names a published archive that it needs. */
export async function runNext(
  kept: Kept,
  cell: Cell,
  options: RunOptions & { files?: string },
): Promise<Outcome> {
  const beside = options.files ? [archive(options.files)] : [];
  const [job, course] = [jobOf([cell], options.seed), { ...courseFiles(), beside }];
  const work = (python: Python) => python.runNext(kept, job, course, options);
  return (await whenLoaded(work, options.signal)) ?? { results: stopped() };
}

/** Calls the course's own code, in an interpreter that is kept between calls. */
export async function call<Value = unknown>(
  name: string,
  values: Record<string, unknown>,
): Promise<Value> {
  const job = jobOf([{ kind: "call", function: name, arguments: values }]);
  const course = courseFiles();
  const [result] = await (await loadInView()).call(job, course);
  if (result.error || result.stop) throw new CallError(result);
  return result.value as Value;
}

/** The results of a run that was stopped before it began. */
export function stopped(): [Result] {
  return [new RunRecord().result("abort")];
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
