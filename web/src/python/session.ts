/** One worker, watched from outside: a busy program is asked to halt, and then ended. */

import type { Result, RunEvent, Stop } from "../protocol.ts";
import type { Archive } from "./interpreter.ts";
import type { Launched } from "./launch.ts";
import type { Lifeline } from "./lifeline.ts";
import type { Reply, Request, Unpack } from "./messages.ts";
import { RunRecord } from "./record.ts";

export interface Watch {
  onEvent?: (event: RunEvent) => void;
  signal?: AbortSignal;
}

export type Outcome = { results: Result[] } | { needs: string; journal: string };

/** How long a program that is asked to halt has to tell its exact state. */
const GRACE_MS = 400;

export class Session {
  isEnded = false;
  readonly #unpacked = new Set<Archive>();
  readonly worker: Worker;
  readonly lifeline: Lifeline;

  constructor({ worker, lifeline }: Launched) {
    this.worker = worker;
    this.lifeline = lifeline;
  }

  end(): void {
    this.isEnded = true;
    this.lifeline.cut();
    this.worker.terminate();
  }

  /** Adds those of `archives` that the worker does not have yet. */
  unpack(archives: Archive[]): void {
    const fresh = [...new Set(archives)].filter((archive) => !this.#unpacked.has(archive));
    for (const archive of fresh) this.#unpacked.add(archive);
    if (fresh.length) this.worker.postMessage({ type: "unpack", archives: fresh } satisfies Unpack);
  }

  perform(request: Request, { onEvent, signal }: Watch): Promise<Outcome> {
    const { promise, resolve } = withResolver<Outcome>();
    const results: Result[] = [];
    let record = new RunRecord();
    /** Why the program has been asked to halt. */
    let halting: Stop | undefined;
    let timer: ReturnType<typeof setTimeout>;

    const finish = (outcome: Outcome, isUsable: boolean) => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
      this.worker.onmessage = null;
      if (!isUsable || halting) this.end();
      resolve(outcome);
    };
    const stop = (reason: Stop, status = 1) =>
      finish({ results: [...results, record.result(halting ?? reason, status)] }, false);
    const halt = (reason: Stop) => {
      if (halting) return;
      halting = reason;
      this.lifeline.cut();
      clearTimeout(timer);
      timer = setTimeout(() => stop(reason), GRACE_MS);
    };
    const abort = () => halt("abort");
    const startClock = () => {
      if (halting) return;
      clearTimeout(timer);
      timer = setTimeout(() => halt("time"), request.job.limits.seconds * 1000);
    };

    this.worker.onerror = (event) => {
      event.preventDefault();
      stop("crash");
    };
    this.worker.onmessage = ({ data }) => {
      const reply = parse(data);
      if (reply.type === "needs") {
        const { bundle: needs, journal } = reply;
        return halting ? stop(halting) : finish({ needs, journal }, false);
      }
      if (reply.type === "ended") return stop(reply.stop, reply.status);
      if (reply.type === "ready") return;
      if (reply.type === "loading" || reply.type === "answered") return startClock();
      record.add(reply);
      onEvent?.(reply);
      if (reply.type === "result") {
        const result = record.completed(reply.result, reply.first);
        results.push({ ...result, stop: result.stop && (halting ?? result.stop) });
        record = new RunRecord();
        if (reply.result.stop) finish({ results }, false);
        else if (results.length < request.job.cells.length) startClock();
        else finish({ results }, request.type === "call" || request.isKept === true);
      }
    };
    signal?.addEventListener("abort", abort);
    startClock();
    this.worker.postMessage(request);
    return promise;
  }
}

/** What each reply must hold. */
const CONTENTS: Record<string, string> = {
  ...{ output: "chunks", progress: "position", result: "result", ended: "stop" },
  ...{ needs: "bundle", loading: "module", trace: "type", answered: "type" },
};

/** A program can write to the runtime's device too. */
function parse(text: string): Reply {
  try {
    const reply = JSON.parse(text);
    if (Object.hasOwn(CONTENTS, reply.type) && reply[CONTENTS[reply.type]]) return reply;
  } catch {}
  return { type: "ended", stop: "crash", status: 1 };
}

function withResolver<Value>() {
  let resolve: (value: Value) => void = () => {};
  const promise = new Promise<Value>((settle) => {
    resolve = settle;
  });
  return { promise, resolve };
}
