/** One worker, watched from outside: only ending it can stop a busy program. */

import type { Chunk, Result, RunEvent, Stop, Trace } from "../protocol.ts";
import { LoadError } from "./downloads.ts";
import type { Archive } from "./interpreter.ts";
import type { Load, Reply, Request, Start, Unpack } from "./messages.ts";

export interface Watch {
  onEvent?: (event: RunEvent) => void;
  signal?: AbortSignal;
}

export type Outcome = { results: Result[] } | { needs: string };

export class Session {
  isEnded = false;
  readonly #unpacked = new Set<Archive>();

  private constructor(readonly worker: Worker) {}

  static start(workerScript: string, script: string, start: Promise<Start>): Promise<Session> {
    return new Promise((resolve, reject) => {
      const worker = new Worker(workerScript, { type: "module" });
      const fail = (error = new LoadError("Python did not start")) => {
        worker.terminate();
        reject(error);
      };
      worker.onerror = (event) => {
        event.preventDefault();
        fail();
      };
      worker.onmessage = ({ data }) =>
        JSON.parse(data).type === "ready" ? resolve(new Session(worker)) : fail();
      worker.postMessage({ type: "load", script } satisfies Load);
      start.then((message) => worker.postMessage(message)).catch(fail);
    });
  }

  end(): void {
    this.isEnded = true;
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
    let output: Chunk[] = [];
    let trace: Trace | undefined;
    let timer: ReturnType<typeof setTimeout>;

    const finish = (outcome: Outcome, isUsable: boolean) => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
      this.worker.onmessage = null;
      if (!isUsable) this.end();
      resolve(outcome);
    };
    const stop = (reason: Stop, status = 1) =>
      finish({ results: [...results, stopped(reason, output, status, trace)] }, false);
    const abort = () => stop("abort");
    const startClock = () => {
      clearTimeout(timer);
      timer = setTimeout(() => stop("time"), request.job.limits.seconds * 1000);
    };

    this.worker.onerror = (event) => {
      event.preventDefault();
      stop("crash");
    };
    this.worker.onmessage = ({ data }) => {
      const reply = parse(data);
      if (reply.type === "needs") return finish({ needs: reply.bundle }, false);
      if (reply.type === "ended") return stop(reply.stop, reply.status);
      if (reply.type === "ready") return;
      if (reply.type === "loading") return startClock();
      onEvent?.(reply);
      if (reply.type === "output") output = joined(output, reply.chunks);
      else if (reply.type === "trace") trace = reply.trace;
      else {
        results.push(reply.result);
        [output, trace] = [[], undefined];
        if (reply.result.stop) finish({ results }, false);
        else if (results.length < request.job.cells.length) startClock();
        else finish({ results }, request.type === "call");
      }
    };
    signal?.addEventListener("abort", abort);
    startClock();
    this.worker.postMessage(request);
    return promise;
  }
}

/** The result of a run that was ended from outside. Its steps lack what it printed after them. */
export function stopped(stop: Stop, output: Chunk[] = [], status = 1, trace?: Trace): Result {
  const last = trace?.steps.at(-1);
  if (trace && last?.event === "end") {
    const told = trace.steps.slice(0, -1).flatMap((step) => step.output ?? []);
    last.output = withoutFirst(output, lengthOf(told));
  }
  return { output, error: null, stop, exit_code: status, unused_answers: 0, trace };
}

export function lengthOf(chunks: Chunk[]): number {
  return chunks.reduce((sum, [, text]) => sum + text.length, 0);
}

export function withoutFirst(chunks: Chunk[], characters: number): Chunk[] {
  let left = characters;
  return chunks.flatMap(([stream, text]): Chunk[] => {
    const rest = text.slice(Math.max(left, 0));
    left -= text.length;
    return rest ? [[stream, rest]] : [];
  });
}

function joined(output: Chunk[], chunks: Chunk[]): Chunk[] {
  for (const [stream, text] of chunks) {
    const last = output.at(-1);
    if (last?.[0] === stream && stream !== "image") last[1] += text;
    else output.push([stream, text]);
  }
  return output;
}

/** A program can write to the runtime's device too. */
function parse(text: string): Reply {
  try {
    const reply = JSON.parse(text);
    const contents = ["chunks", "trace", "result", "bundle", "module", "stop"];
    if (contents.some((name) => reply[name])) return reply;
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
