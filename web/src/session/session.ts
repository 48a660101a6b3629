/**
 * Runs a session's blocks so that there is no hidden state: an interpreter goes on only if all
 * that it has run is the start of what a clean run from the top would run. Otherwise a new one does.
 */

import type { Cell, Program, Result } from "../protocol.ts";
import { Kept, type RunOptions, runNext, stopped } from "../python/client.ts";
import { unlessAborted } from "../shared/abort.ts";
import { Printed } from "../trace/printed.ts";
import { CHANGED } from "../work/store.ts";
import { type Member, markOf, type Origin, type Step, stepsOf } from "./steps.ts";

/** As kodizi/run/jobs.py has it, so that the built outputs stay true until the reader asks anew. */
const BUILD_SEED = 0;
const USES_CHANCE = /\b(?:random|secrets|uuid|urandom)\b/;
/** Each holds an interpreter's memory. */
const MOST_KEPT = 2;

/** A block was not run, because this earlier one did not reach its end. */
export class EarlierFailure extends Error {
  constructor(
    readonly step: Step,
    readonly result: Result,
  ) {
    super("an earlier block of the session failed");
  }
}

export interface Progress {
  /** The block that the reader asked for. */
  target: Member;
  number: number;
  count: number;
}

const sessions = new Map<string, Session>();
let keeping: Session[] = [];

export class Session {
  progress: Progress | undefined;
  isRunningAll = false;
  readonly #members = new Set<Member>();
  #seed = BUILD_SEED;
  #kept: Kept | undefined;
  /** What the kept interpreter has run. */
  #done: Origin = { seed: BUILD_SEED, marks: [] };
  #queue: Promise<unknown> = Promise.resolve();
  readonly #waiting = new Set<Member>();
  #isDrawDue = false;

  static named(name: string): Session {
    if (!sessions.has(name)) sessions.set(name, new Session());
    return sessions.get(name) as Session;
  }

  join(member: Member): void {
    this.#members.add(member);
    this.redraw();
  }

  leave(member: Member): void {
    this.#members.delete(member);
    if (!this.#members.size) this.#end();
  }

  /** The code of the blocks before `member`. */
  codeBefore(member: Member): string[] {
    const cells = this.#stepsTo(member).map(({ cell }) => cell);
    return cells.slice(0, -1).flatMap((cell) => (cell.kind === "program" ? [cell.code] : []));
  }

  /** A reader who runs the same again expects other random numbers. */
  reseedIfRepeated(member: Member): void {
    const steps = this.#stepsTo(member);
    if (!member.origin || !usesChance(steps) || !this.#isCurrent(steps)) return;
    this.#seed = crypto.getRandomValues(new Uint32Array(1))[0] >>> 1;
  }

  /** Runs `program` in the place of `member`, after the runs that were asked for earlier. */
  async run(member: Member, program: Program, options: RunOptions): Promise<[Result, Origin?]> {
    const earlier = this.#queue;
    this.#waiting.add(member);
    const running = unlessAborted(earlier.then(Object), options.signal).then((isDue) => {
      this.#waiting.delete(member);
      return isDue ? this.#run(member, program, options) : stopped();
    });
    this.#queue = Promise.allSettled([earlier, running]);
    return running;
  }

  /** From the first block whose output is out of date. */
  async runAll({ fromTop = false } = {}): Promise<void> {
    if (this.isRunningAll) return;
    const members = this.#ordered();
    const outdated = members.findIndex((member) => !this.#isCurrent(this.#stepsTo(member)));
    this.isRunningAll = true;
    for (const member of members.slice(fromTop ? 0 : Math.max(outdated, 0))) {
      await member.run();
      const steps = this.#stepsTo(member);
      if (this.isRunningAll && this.#kept && this.#done.marks.length === steps.length) continue;
      // It failed, was stopped or asks for input.
      if (this.isRunningAll) member.element.scrollIntoView({ block: "nearest" });
      break;
    }
    this.isRunningAll = false;
    this.redraw();
  }

  stop(): void {
    this.isRunningAll = false;
    for (const member of [...this.#waiting, this.progress?.target]) member?.stop();
  }

  isWaiting(member: Member): boolean {
    return this.#waiting.has(member) && this.progress?.target !== member;
  }

  redraw(): void {
    if (this.#isDrawDue) return;
    this.#isDrawDue = true;
    queueMicrotask(() => {
      this.#isDrawDue = false;
      const steps = this.#members.size ? stepsOf(this.#ordered()) : [];
      steps.forEach(({ member }, index) => {
        member?.draw(!this.#isCurrent(steps.slice(0, index + 1)));
      });
    });
  }

  async #run(target: Member, program: Program, options: RunOptions): Promise<[Result, Origin?]> {
    const steps = this.#stepsTo(target);
    const own = steps.at(-1);
    if (!own) return stopped(); // its page has been left
    Object.assign(own, { cell: program, mark: markOf(program) });
    const isDone = this.#done.marks.every((mark, index) => mark === steps[index]?.mark);
    const goesOn = isDone && this.#done.marks.length < steps.length;
    if (!goesOn || this.#done.seed !== this.#seed || !this.#kept) this.#startOver();
    let { resume } = program;
    try {
      for (;;) {
        const index = this.#done.marks.length;
        const step = steps[index];
        this.progress = { target, number: index + 1, count: steps.length };
        this.redraw();
        // Nobody is there to answer a block that is not on this page.
        const cell = step.member && resume ? { ...step.cell, resume } : step.cell;
        const outcome = await this.#runStep(cell, step === own, target, options);
        if ("journal" in outcome) {
          if (outcome.journal) resume = { journal: outcome.journal, waited: 0 };
          options.onEvent?.({ type: "output", chunks: [["erase", Infinity]] });
          this.#startOver();
          continue;
        }
        const { result, printed } = outcome;
        this.#done.marks.push(step.mark);
        const origin = { seed: this.#done.seed, marks: [...this.#done.marks] };
        const hasFailed = Boolean(result.stop || (result.error && !step.mayFail));
        if (hasFailed || this.#kept?.session?.isEnded) this.#end();
        if (result.stop === "abort") this.#stopOthersThan(target);
        if (step === own) {
          if (result.stop === "abort" || result.stop === "input") return [result];
          target.answers = program.answers;
          return [result, origin];
        }
        if (result.stop === "abort") return stopped();
        const upToIt = steps.slice(0, index + 1);
        const isNews =
          hasFailed || step.member?.origin || usesChance(upToIt) || !this.#isCurrent(upToIt);
        if (isNews && result.stop !== "input" && step.cell.kind === "program") {
          await step.member?.replayed(step.cell.code, result, printed, origin);
        }
        if (hasFailed) throw new EarlierFailure(step, result);
      }
    } finally {
      this.progress = undefined;
      this.redraw();
    }
  }

  async #runStep(cell: Cell, isOwn: boolean, target: Member, { signal, onEvent }: RunOptions) {
    let printed = new Printed();
    const outcome = await runNext(this.#kept ?? this.#startOver(), cell, {
      seed: this.#done.seed,
      files: target.membership.files,
      signal,
      onEvent(event) {
        if (isOwn) onEvent?.(event);
        else if (event.type === "output") printed = printed.plus(event.chunks);
      },
    });
    return "results" in outcome ? { result: outcome.results[0], printed } : outcome;
  }

  /** What waits behind a stopped run would only meet the same again. */
  #stopOthersThan(target: Member): void {
    for (const member of this.#waiting) if (member !== target) member.stop();
  }

  #startOver(): Kept {
    this.#end();
    keeping.push(this);
    const idle = keeping.filter((other) => other !== this && !other.progress);
    if (keeping.length > MOST_KEPT && idle.length) idle[0].#end();
    this.#kept = new Kept();
    return this.#kept;
  }

  #end(): void {
    this.#kept?.end();
    this.#kept = undefined;
    this.#done = { seed: this.#seed, marks: [] };
    keeping = keeping.filter((other) => other !== this);
  }

  #ordered(): Member[] {
    return [...this.#members].sort((a, b) => a.membership.position - b.membership.position);
  }

  #stepsTo(member: Member): Step[] {
    const members = this.#ordered();
    return stepsOf(members.slice(0, members.indexOf(member) + 1));
  }

  /** Whether the last of `steps` shows what they would give. */
  #isCurrent(steps: Step[]): boolean {
    const origin = steps.at(-1)?.member?.origin;
    if ((origin?.seed ?? BUILD_SEED) !== this.#seed && usesChance(steps)) return false;
    return steps.every(
      ({ mark, builtMark }, index) => mark === (origin?.marks[index] ?? builtMark),
    );
  }
}

function usesChance(steps: Step[]): boolean {
  return steps.some(({ mark }) => USES_CHANCE.test(mark));
}

// A block on another page may be edited in another tab.
addEventListener(CHANGED, () => {
  for (const session of sessions.values()) session.redraw();
});
