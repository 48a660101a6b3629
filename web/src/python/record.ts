import type { Chunk, Position, Result, RunEvent, Stop, Trace } from "../protocol.ts";
import { Printed } from "../trace/printed.ts";

/** Keeps what a running cell has told, to make its result if it is ended from outside. */
export class RunRecord {
  #printed = new Printed();
  #trace: Trace | undefined;
  #position: Position | undefined;

  add(event: RunEvent): void {
    if (event.type === "output") this.#printed = this.#printed.plus(event.chunks);
    if (event.type !== "progress") return;
    this.#position = event.position;
    if (event.news) this.#trace = this.#joined(event.news.trace, event.news.first);
  }

  /** Adds the `first` steps, which were told before. */
  completed(told: Result, first = 0): Result {
    const result = told.trace ? { ...told, trace: this.#joined(told.trace, first) } : told;
    const { error } = result;
    // With no memory left, Python cannot note the line in the exception's traceback.
    if (error?.type !== "MemoryError" || error.line) return result;
    return { ...result, error: { ...error, line: this.#position?.line ?? 0 } };
  }

  result(stop: Stop, status = 1): Result {
    const [trace, position] = [this.#trace, this.#position];
    if (trace) {
      const recorded = new Printed().plus(trace.steps.flatMap((step) => step.output ?? []));
      trace.steps[trace.steps.length - 1].output = this.#printed.since(recorded);
    }
    const output = this.#printed.slice(0).map(([stream, text]): Chunk => [stream, text]);
    return { output, error: null, stop, exit_code: status, unused_answers: 0, trace, position };
  }

  #joined(trace: Trace, first: number): Trace {
    const earlier = this.#trace?.steps.slice(0, first) ?? [];
    return { ...trace, steps: earlier.concat(trace.steps) };
  }
}
