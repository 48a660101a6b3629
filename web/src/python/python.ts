/** Runs jobs in workers. The page and the parity check under Deno both use it. */

import type { Job, Result } from "../protocol.ts";
import { unlessAborted } from "../shared/abort.ts";
import { CourseData } from "./course-data.ts";
import { type ArchiveDownload, Downloads } from "./downloads.ts";
import type { Archive } from "./interpreter.ts";
import type { Kept } from "./kept.ts";
import { type Early, launch } from "./launch.ts";
import {
  allFiles,
  type Bundle,
  COMMON,
  type Manifest,
  REST,
  snapshotAddress,
  TOOLS,
  wasmParts,
} from "./manifest.ts";
import { type Purpose, type Start, WHOLE_WASM } from "./messages.ts";
import { RunRecord } from "./record.ts";
import { type Outcome, Session, type Watch } from "./session.ts";
import { type Bytes, Store } from "./store.ts";
import { storeName } from "./store-name.ts";

const IMPORT = /^(?:from +([\w.]+)|import +([\w., ]+))/gm;

declare const KODIZI_PYTHON: Manifest;

/** What a course adds to Python. */
export interface CourseFiles {
  code: ArchiveDownload;
  /** These only save time, so no job waits for them. */
  bytecode?: ArchiveDownload[];
  /** Files outside the code folder, such as the data beside a notebook. */
  beside?: ArchiveDownload[];
  memory: number;
  bundles?: Record<string, Bundle>;
}

export type Loading =
  { state: "idle" | "ready" | "failed" } | { state: "loading"; loaded: number; total: number };

interface Spare {
  session: Promise<Session>;
  /** Settles once its files are here. */
  parts: Promise<unknown>;
  isWhole: boolean;
}

export class Python {
  readonly #downloads: Downloads;
  readonly #data: CourseData;
  readonly #store: Store | undefined;
  /** A "run" worker serves one job, so nothing passes to the next. A "call" worker is kept. */
  readonly #spare: Partial<Record<Purpose, Spare>> = {};
  /** The bundles that every job gets, and their archives that have arrived. */
  readonly #needed = new Set<string>();
  readonly #arrived = new Set<Archive>();
  /** The course's bundles, as of the latest job. */
  #packages: Record<string, Bundle> = {};
  /** Whether interpreters get all of the WebAssembly, or only its core. */
  #isWhole = KODIZI_PYTHON.wasm.length === 1;
  readonly #snapshotUrl = snapshotAddress(KODIZI_PYTHON);
  /** Unset until the first start. */
  #snapshot: Promise<Bytes | undefined> | undefined;
  #early: Early | undefined;
  #lastStart: Promise<unknown> = Promise.resolve();
  #lastCall: Promise<unknown> = Promise.resolve();
  #busyCall: Promise<unknown> = Promise.resolve();
  #state: "idle" | "starting" | "ready" | "failed" = "idle";

  /** A page passes `onLoading`, and keeps the files. */
  constructor(
    readonly assets: string,
    readonly onLoading?: (loading: Loading) => void,
  ) {
    const inUse = () =>
      this.#addresses([this.#snapshotUrl, ...allFiles(KODIZI_PYTHON, this.#packages)]);
    const store = onLoading && new Store(storeName(assets), inUse);
    const [xzWorker] = this.#addresses([KODIZI_PYTHON.xzWorker]);
    const onProgress = () => this.#report();
    this.#store = store;
    this.#downloads = new Downloads({ base: assets, store, xzWorker, onProgress });
    this.#data = new CourseData(this.#downloads);
  }

  /** The first run uses `early`, if that does start. */
  adopt(early: Early): void {
    this.#early = early;
    this.#isWhole = early.isWhole;
    this.#lastStart = early.launched.catch(() => {});
  }

  /** A kept interpreter is whole from the start, since it could not go on in another. */
  warmUp(purpose: Purpose, course: CourseFiles, isKept = false): Promise<Session> {
    if (isKept) this.#isWhole = true;
    this.#downloads.archive(course.code).catch(() => {}); // a job that needs it tries again
    if (this.#state !== "ready") this.#enter("starting");
    const { session, parts } = this.#spareFor(purpose, course);
    // The line is free while the interpreter starts.
    const lineIsFree = purpose === "call" ? Promise.resolve() : parts;
    lineIsFree.then(
      () => this.#fetchTools(course),
      () => {},
    );
    session.then(
      () => this.#state === "starting" && this.#enter("ready"),
      () => this.#enter("failed"),
    );
    return session;
  }

  /** Stopping it gives a result whose `stop` is "abort". Throws only LoadError. */
  run(job: Job, course: CourseFiles, watch: Watch = {}): Promise<Result[]> {
    return this.#perform("run", job, course, watch);
  }

  call(job: Job, course: CourseFiles): Promise<Result[]> {
    const results = this.#lastCall.then(() => this.#perform("call", job, course, {}));
    this.#lastCall = results.catch(() => {});
    return results;
  }

  /** An outcome with `needs` has ended `kept`. The next start has what was missing. */
  async runNext(kept: Kept, job: Job, course: CourseFiles, watch: Watch): Promise<Outcome> {
    this.#foresee(job, course);
    const outcome = await this.#attempt("run", job, course, watch, kept);
    this.#fetch(COMMON); // so that a later cell's first use of it costs no new start
    return outcome;
  }

  async #perform(type: Purpose, job: Job, course: CourseFiles, watch: Watch): Promise<Result[]> {
    for (let { onEvent } = watch; ; onEvent = erasingFirst(watch.onEvent)) {
      const outcome = await this.#attempt(type, job, course, { ...watch, onEvent });
      if ("results" in outcome) return outcome.results;
      job = resumed(job, outcome.journal);
    }
  }

  /** Fetches what the job's imports name, since finding it missing would end the interpreter. */
  #foresee(job: Job, course: CourseFiles): void {
    const imports = [...codeOf(job).matchAll(IMPORT)].flatMap(([, from, list]) =>
      from ? [from] : list.split(/[ ,]+/),
    );
    const isNamed = ({ modules }: Bundle) =>
      modules.some((module) => imports.some((name) => `${name}.`.startsWith(`${module}.`)));
    for (const [name, bundle] of Object.entries({ ...KODIZI_PYTHON.bundles, ...course.bundles })) {
      if (!isNamed(bundle)) continue;
      this.#needed.add(name);
      if (name.startsWith("package-")) this.#needed.add(REST); // few packages do without it
    }
  }

  async #attempt(
    type: Purpose,
    job: Job,
    course: CourseFiles,
    watch: Watch,
    kept?: Kept,
  ): Promise<Outcome> {
    const bundles = { ...KODIZI_PYTHON.bundles, ...course.bundles };
    // A compiled package links to any part of it, and would take a failure for its own.
    const needsWhole = (name: string) => name === REST || Object.hasOwn(course.bundles ?? {}, name);
    if (job.cells.some((cell) => cell.kind === "call")) this.#needed.add(TOOLS);
    for (;;) {
      const names = [...this.#needed].filter((name) => name in bundles);
      const own = [course.code, ...(course.beside ?? [])];
      const files = [...own, ...names.flatMap((name) => bundles[name].archives)];
      if (names.some(needsWhole)) this.#isWhole = true;
      const spare = kept?.session ?? this.warmUp(type, course, Boolean(kept));
      const wasWhole = this.#isWhole;
      const archives = Promise.all(files.map((file) => this.#downloads.archive(file)));
      // Starting a session over would repeat its earlier cells, so what a cell names comes first.
      const data = this.#data.fetch(own, kept ? codeOf(job) : "");
      const all = Promise.all([spare, archives, data]);
      const ready = await unlessAborted(all, watch.signal).catch(this.#fail);
      if (!ready) return { results: [new RunRecord().result("abort")] };
      // Another job may have taken that worker first.
      if (!kept?.session && this.#spare[type]?.session !== spare) continue;
      if (this.#needed.has(TOOLS) && !names.includes(TOOLS)) continue; // they came meanwhile
      for (const archive of [...ready[1].slice(own.length), ...ready[2]])
        this.#arrived.add(archive);
      if (type === "run" && !kept?.session) delete this.#spare.run;
      this.#enter("ready");

      const onDemand = Object.fromEntries(
        Object.entries(bundles)
          .filter(([name]) => !names.includes(name))
          .flatMap(([name, { modules }]) => modules.map((module) => [module, name])),
      );
      const [session] = ready;
      session.unpack([...ready[1], ...this.#arrived]);
      if (kept) kept.session = session;
      const working = session.perform({ type, job, onDemand, isKept: Boolean(kept) }, watch);
      if (type === "call") this.#busyCall = working;
      const outcome = await working;
      if (session.isEnded && this.#spare.call?.session === spare) delete this.#spare.call;
      const needs = "needs" in outcome ? outcome.needs : "";
      const lacksWasm = needs === WHOLE_WASM && !wasWhole;
      if (lacksWasm || needsWhole(needs)) this.#isWhole = true;
      this.warmUp(type, course).catch(() => {});
      if ("results" in outcome || lacksWasm) return outcome;
      const asker = { id: `${job.seed} ${codeOf(job)}`, had: ready[2] };
      if (Object.hasOwn(bundles, needs) && !names.includes(needs)) this.#needed.add(needs);
      else if (!(await this.#data.ask(own, needs, asker).catch(this.#fail))) {
        return { results: [new RunRecord().result("crash")] };
      }
      return outcome;
    }
  }

  #spareFor(purpose: Purpose, course: CourseFiles): Spare {
    this.#packages = course.bundles ?? {};
    if (purpose === "run" && this.#early) this.#spare.run = this.#spareFrom(this.#early, course);
    const known = this.#spare[purpose];
    if (known?.isWhole === this.#isWhole) return known;
    const spare = this.#start(course);
    this.#spare[purpose] = spare;
    this.#forgetIfFailed(purpose, spare);
    // A call may still be at work in the old one.
    Promise.all([known?.session, purpose === "call" && this.#busyCall]).then(
      ([old]) => old?.end(),
      () => {},
    );
    return spare;
  }

  #spareFrom({ launched, isWhole }: Early, course: CourseFiles): Spare {
    this.#early = undefined;
    const session = launched.then(
      (started) => {
        // While that worker lives, the browser shares what it has compiled with the next ones.
        this.#wasm(isWhole).catch(() => {});
        return new Session(started);
      },
      () => this.#start(course).session, // something was not stored
    );
    const spare = { session, parts: session, isWhole };
    this.#forgetIfFailed("run", spare);
    return spare;
  }

  #wasm(isWhole: boolean): Promise<WebAssembly.Module> {
    return this.#downloads.wasm(wasmParts(KODIZI_PYTHON, isWhole));
  }

  #forgetIfFailed(purpose: Purpose, spare: Spare): void {
    spare.session.catch(() => {
      if (this.#spare[purpose] === spare) delete this.#spare[purpose];
    });
  }

  #start(course: CourseFiles): Spare {
    const { worker, script, start } = KODIZI_PYTHON;
    const [downloads, isWhole, previous] = [this.#downloads, this.#isWhole, this.#lastStart];
    const scripts = Promise.all([worker, script].map((file) => downloads.script(file)));
    const parts = Promise.all([this.#wasm(isWhole), downloads.archive(start)]);
    const isFirst = !this.#snapshot && this.#state !== "ready";
    const [address] = this.#addresses([this.#snapshotUrl]);
    this.#snapshot ??= Promise.resolve(this.#store?.read(address));
    const keep = (snapshot: Bytes) => {
      this.#snapshot = Promise.resolve(snapshot);
      this.#store?.write(address, snapshot);
    };
    const message = parts.then(async ([wasm, start]): Promise<Start> => {
      await previous; // Firefox can hang when several interpreters start at once
      // Somebody waits for the first start, so a later one takes the snapshot.
      const snapshot = (await this.#snapshot) ?? !isFirst;
      return { type: "start", wasm, archives: [start], memory: course.memory, isWhole, snapshot };
    });
    message.catch(() => {}); // the session reports it
    const session = scripts.then(async ([worker, script]) => {
      const started = new Session(await launch(worker, { type: "load", script }, message, keep));
      started.unpack([...this.#arrived]); // now, while nobody waits for it
      return started;
    });
    this.#lastStart = session.catch(() => previous);
    return { session, parts, isWhole };
  }

  /** If this fails, a job that needs it tries again. */
  #fetchTools(course: CourseFiles): void {
    const [tools] = KODIZI_PYTHON.bundles[TOOLS].archives;
    for (const file of [tools, ...(course.bytecode ?? [])]) {
      this.#downloads.archive(file, { isQuiet: true }).then(
        (archive) => {
          if (file === tools) this.#needed.add(TOOLS);
          this.#arrived.add(archive);
        },
        () => {},
      );
    }
  }

  #fetch(name: string): void {
    const files = KODIZI_PYTHON.bundles[name].archives;
    Promise.all(files.map((file) => this.#downloads.archive(file, { isQuiet: true }))).then(
      () => this.#needed.add(name),
      () => {},
    );
  }

  #addresses(urls: string[]): string[] {
    return urls.map((url) => new URL(url, this.assets).href);
  }

  readonly #fail = (error: unknown): never => {
    this.#enter("failed");
    throw error;
  };

  #enter(state: "starting" | "ready" | "failed"): void {
    this.#state = state;
    this.#report();
  }

  #report(): void {
    const { loaded, total, isBusy } = this.#downloads;
    const state = this.#state;
    if (state === "starting" || (isBusy && state !== "failed")) {
      this.onLoading?.({ state: "loading", loaded, total });
    } else this.onLoading?.({ state });
  }
}

function codeOf({ cells }: Job): string {
  return cells.map((cell) => (cell.kind === "program" ? cell.code : "")).join("\n");
}

/** A job that starts over sees the same clocks again, and does not sleep again. */
function resumed(job: Job, journal: string): Job {
  const resume = { journal, waited: 0 };
  return {
    ...job,
    cells: job.cells.map((cell) => ("resume" in cell ? { ...cell, resume } : cell)),
  };
}

/** It prints the same again, too. */
function erasingFirst(onEvent: Watch["onEvent"]): Watch["onEvent"] {
  let isFirst = true;
  return (event) => {
    if (event.type !== "output" || !isFirst) return onEvent?.(event);
    isFirst = false;
    onEvent?.({ ...event, chunks: [["erase", Infinity], ...event.chunks] });
  };
}
