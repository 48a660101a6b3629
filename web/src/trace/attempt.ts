/** One press of Run: a student's code, run again from the start for each answer that it asks for. */

import type { Program, Result, Trace } from "../protocol.ts";
import { type RunOptions, run } from "../python/client.ts";
import type { Seat } from "../session/seat.ts";
import type { Origin } from "../session/steps.ts";
import { Printed } from "./printed.ts";
import { EMPTY_TRACE } from "./stepper.ts";

export class Attempt {
  readonly answers: Program["answers"] = [];
  /** In a session, what the last result was made from. Missing if that run was cut short. */
  origin: Origin | undefined;
  readonly #seed = crypto.getRandomValues(new Uint32Array(1))[0] >>> 1;
  readonly #stopper = new AbortController();
  #asked: { result: Result; at: number } | undefined;

  constructor(
    private readonly example: Program,
    readonly code: string,
    private readonly seat?: Seat,
  ) {}

  /** Calls `onOutput` with all the output so far, at most once a frame. */
  async run(onOutput: (printed: Printed) => void): Promise<Result> {
    const { example, code, answers } = this;
    const asked = this.#asked;
    const resume = {
      journal: asked?.result.question?.journal ?? "",
      waited: asked ? Math.max(Date.now() - asked.at, 0) / 1000 : 0,
    };
    let printed = new Printed();
    let frame = 0;
    try {
      const program = { original: example.code, ...example, code, answers: [...answers], resume };
      const ended = await this.#perform(program, {
        seed: this.#seed,
        signal: this.#stopper.signal,
        onEvent(event) {
          if (event.type !== "output") return;
          printed = printed.plus(event.chunks);
          frame ||= requestAnimationFrame(() => {
            frame = 0;
            onOutput(printed);
          });
        },
      });
      // Stopped while it was catching up, it has got no further than its question.
      const hasGoneOn = ended.trace || printed.length || ended.stop === "input";
      if (asked && ended.stop && !hasGoneOn) return { ...asked.result, stop: ended.stop };
      const result = example.trace ? ended : withOutput(ended, printed);
      this.#asked = { result, at: Date.now() };
      return result;
    } finally {
      cancelAnimationFrame(frame);
    }
  }

  stop(): void {
    this.#stopper.abort();
  }

  async #perform(program: Program, options: RunOptions): Promise<Result> {
    if (!this.seat) return (await run([program], options))[0];
    const [result, origin] = await this.seat.perform(program, options);
    this.origin = origin;
    return result;
  }
}

/** A run that was not traced has one step, which holds its output as a terminal shows it. */
export function withOutput(result: Result, printed: Printed): Result {
  const end = { event: "end" as const, line: 0, output: printed.slice(0) };
  return { ...result, trace: { ...EMPTY_TRACE, steps: [...EMPTY_TRACE.steps, end] } };
}

/** The steps of a result. Where a run was stopped, its last step marks that loop or line. */
export function traceOf({ trace, output, position, stop }: Result): Trace {
  if (!trace) {
    return { ...EMPTY_TRACE, steps: [...EMPTY_TRACE.steps, { event: "end", line: 0, output }] };
  }
  const end = trace.steps[trace.steps.length - 1];
  if (!position || end.event !== "end") return trace;
  const loop = stop === "input" ? undefined : position.loop;
  const marked = { ...end, line: (loop ?? position).line, last: loop?.last };
  return { ...trace, steps: [...trace.steps.slice(0, -1), marked] };
}
