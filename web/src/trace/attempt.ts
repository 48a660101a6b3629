/** One press of Run: a student's code, run again from the start for each answer to `input()`. */

import type { Program, Result, Trace } from "../protocol.ts";
import { run } from "../python/client.ts";
import { Printed } from "./printed.ts";
import { EMPTY_TRACE } from "./stepper.ts";

export class Attempt {
  readonly answers: string[] = [];
  readonly #seed = crypto.getRandomValues(new Uint32Array(1))[0] >>> 1;
  readonly #stopper = new AbortController();

  constructor(
    private readonly example: Program,
    readonly code: string,
  ) {}

  /** Calls `onOutput` with all the output so far, at most once a frame. */
  async run(onOutput: (printed: Printed) => void): Promise<Result> {
    const { example, code, answers } = this;
    const printed = new Printed();
    let frame = 0;
    try {
      const [result] = await run([{ ...example, code, answers, original: example.code }], {
        seed: this.#seed,
        signal: this.#stopper.signal,
        onEvent(event) {
          if (event.type !== "output") return;
          printed.add(event.chunks);
          frame ||= requestAnimationFrame(() => {
            frame = 0;
            onOutput(printed);
          });
        },
      });
      return result;
    } finally {
      cancelAnimationFrame(frame);
    }
  }

  stop(): void {
    this.#stopper.abort();
  }
}

/** A run that was ended from outside has some steps or none; a last one gets the rest of its output. */
export function traceOf({ trace = EMPTY_TRACE, output }: Result): Trace {
  const recorded = new Printed(trace.steps.flatMap((step) => step.output ?? []));
  const rest = new Printed(output).slice(recorded.text.length);
  const last = trace.steps[trace.steps.length - 1];
  if (last.event !== "end" && (rest.length || trace.truncated || trace === EMPTY_TRACE)) {
    return { ...trace, steps: [...trace.steps, { event: "end", line: 0, output: rest }] };
  }
  const whole = { ...last, output: [...(last.output ?? []), ...rest] };
  return { ...trace, steps: trace.steps.with(-1, whole) };
}
