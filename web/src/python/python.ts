/** Runs jobs in workers. The page and the parity check under Deno both use it. */

import type { Job, Result } from "../protocol.ts";
import { CourseData } from "./course-data.ts";
import { type ArchiveDownload, type Download, Downloads } from "./downloads.ts";
import type { Archive } from "./interpreter.ts";
import type { Purpose, Start } from "./messages.ts";
import { RunRecord } from "./record.ts";
import { type Outcome, Session, type Watch } from "./session.ts";

/** Archives that are fetched together when a program first imports one of `modules`. */
export interface Bundle {
  modules: string[];
  archives: ArchiveDownload[];
}

/** Python's own files. Their addresses are relative to the asset folder. */
export interface Manifest {
  worker: Download;
  script: Download;
  wasm: Download;
  start: ArchiveDownload;
  bundles: Record<string, Bundle>;
}

/** The bundle that errors, apps and graders need. It follows the first start unasked. */
export const TOOLS = "kodizi-tools";
const [COMMON, REST] = ["stdlib-common", "stdlib-rest"];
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

/** An interpreter that one job leaves for the next. */
export class Kept {
  session: Session | undefined;

  end(): void {
    this.session?.end();
  }
}

export class Python {
  readonly #downloads = new Downloads(() => this.#report());
  /** A "run" worker serves one job, so nothing passes to the next. A "call" worker is kept. */
  readonly #spare: Partial<Record<Purpose, Promise<Session>>> = {};
  /** The bundles that every job gets, and their archives that have arrived. */
  readonly #needed = new Set<string>();
  readonly #arrived = new Set<Archive>();
  readonly #data = new CourseData(this.#downloads);
  #scripts: string[];
  #lastStart: Promise<unknown> = Promise.resolve();
  #lastCall: Promise<unknown> = Promise.resolve();
  #state: "idle" | "starting" | "ready" | "failed" = "idle";

  constructor(
    readonly assets: string,
    readonly onLoading: (loading: Loading) => void = () => {},
  ) {
    this.#scripts = this.#scriptFiles().map(({ url }) => url);
  }

  warmUp(purpose: Purpose, course: CourseFiles): Promise<Session> {
    this.#downloads.archive(course.code).catch(() => {}); // a job that needs it tries again
    if (purpose === "call") this.#fetchTools(course);
    if (!this.#spare[purpose]) {
      const starting = this.#start(course);
      this.#spare[purpose] = starting;
      starting.catch(() => {
        if (this.#spare[purpose] === starting) delete this.#spare[purpose];
        this.#enter("failed");
      });
    }
    return this.#spare[purpose];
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
    if (job.cells.some((cell) => cell.kind === "call")) this.#needed.add(TOOLS);
    for (;;) {
      const names = [...this.#needed].filter((name) => name in bundles);
      const own = [course.code, ...(course.beside ?? [])];
      const files = [...own, ...names.flatMap((name) => bundles[name].archives)];
      const spare = kept?.session ?? this.warmUp(type, course);
      const archives = Promise.all(files.map((file) => this.#downloads.archive(this.#at(file))));
      // Starting a session over would repeat its earlier cells, so what a cell names comes first.
      const data = this.#data.fetch(own, kept ? codeOf(job) : "");
      const all = Promise.all([spare, archives, data]);
      const ready = await unlessAborted(all, watch.signal).catch(this.#fail);
      if (!ready) return { results: [new RunRecord().result("abort")] };
      // Another job may have taken that worker first.
      if (!kept?.session && this.#spare[type] !== spare) continue;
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
      const outcome = await session.perform({ type, job, onDemand, isKept: Boolean(kept) }, watch);
      if (session.isEnded && type === "call") delete this.#spare.call;
      this.warmUp(type, course).catch(() => {});
      if ("results" in outcome) return outcome;
      const { needs } = outcome;
      const asker = { id: `${job.seed} ${codeOf(job)}`, had: ready[2] };
      if (Object.hasOwn(bundles, needs) && !names.includes(needs)) this.#needed.add(needs);
      else if (!(await this.#data.ask(own, needs, asker).catch(this.#fail))) {
        return { results: [new RunRecord().result("crash")] };
      }
      return outcome;
    }
  }

  async #start(course: CourseFiles): Promise<Session> {
    if (this.#state !== "ready") this.#enter("starting");
    const downloads = this.#downloads;
    const wasm = downloads.wasm(this.#at(KODIZI_PYTHON.wasm));
    const start = downloads.archive(this.#at(KODIZI_PYTHON.start));
    const previous = this.#lastStart;
    const parts = Promise.all([wasm, start]).then(async ([wasm, start]): Promise<Start> => {
      this.#fetchTools(course); // the line is free while the interpreter starts
      await previous; // Firefox can hang when several interpreters start at once
      return { type: "start", wasm, archives: [start], memory: course.memory };
    });
    const starting = Session.start(this.#scripts[0], this.#scripts[1], parts);
    this.#lastStart = starting.catch(() => previous);
    const session = await starting;
    this.#keepScripts();
    session.unpack([...this.#arrived]); // now, while nobody waits for it
    if (this.#state === "starting") this.#enter("ready");
    return session;
  }

  #scriptFiles(): Download[] {
    return [KODIZI_PYTHON.worker, KODIZI_PYTHON.script].map((file) => this.#at(file));
  }

  /** Local copies, so that later workers start without the network. */
  #keepScripts(): void {
    const copies = this.#scriptFiles().map((file) => this.#downloads.script(file));
    Promise.all(copies).then(
      (addresses) => {
        this.#scripts = addresses;
      },
      () => {},
    );
  }

  /** If this fails, a job that needs it tries again. */
  #fetchTools(course: CourseFiles): void {
    const [tools] = KODIZI_PYTHON.bundles[TOOLS].archives;
    for (const file of [tools, ...(course.bytecode ?? [])]) {
      this.#downloads.archive(this.#at(file), { isQuiet: true }).then(
        (archive) => {
          if (file === tools) this.#needed.add(TOOLS);
          this.#arrived.add(archive);
        },
        () => {},
      );
    }
  }

  #fetch(name: string): void {
    const files = KODIZI_PYTHON.bundles[name].archives.map((file) => this.#at(file));
    Promise.all(files.map((file) => this.#downloads.archive(file, { isQuiet: true }))).then(
      () => this.#needed.add(name),
      () => {},
    );
  }

  #at<File extends Download>(file: File): File {
    return { ...file, url: new URL(file.url, this.assets).href };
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
      this.onLoading({ state: "loading", loaded, total });
    } else this.onLoading({ state });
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

export function unlessAborted<Value>(
  work: Promise<Value>,
  signal?: AbortSignal,
): Promise<Value | undefined> {
  return new Promise((resolve, reject) => {
    if (signal?.aborted) resolve(undefined);
    signal?.addEventListener("abort", () => resolve(undefined), { once: true });
    work.then(resolve, reject);
  });
}
