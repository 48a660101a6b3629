/** One press of Run: a student's code, run again from the start for each answer that it asks for. */

import type { Program, Result, Trace } from "../protocol.ts";
import { run } from "../python/client.ts";
import { Printed } from "./printed.ts";
import { EMPTY_TRACE } from "./stepper.ts";

export class Attempt {
  readonly answers: Program["answers"] = [];
  readonly #seed = crypto.getRandomValues(new Uint32Array(1))[0] >>> 1;
  readonly #stopper = new AbortController();
  #asked: { result: Result; at: number } | undefined;

  constructor(
    private readonly example: Program,
    readonly code: string,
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
      const [result] = await run([{ ...example, code, answers, resume, original: example.code }], {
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
      if (asked && result.stop && !result.trace) return { ...asked.result, stop: result.stop };
      this.#asked = { result, at: Date.now() };
      return result;
    } finally {
      cancelAnimationFrame(frame);
    }
  }

  stop(): void {
    this.#stopper.abort();
  }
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
