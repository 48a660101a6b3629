/** Indexes a trace's changes, so that any step's state is looked up instead of replayed. */

import type { Family, HeapObject, Loop, Step, Trace, Value } from "../protocol.ts";
import { Printed } from "./printed.ts";

/** The values that one variable or object had, by the step that set each. Null is "gone". */
export class Versions<Kept> {
  readonly #steps: number[] = [];
  readonly #values: (Kept | null)[] = [];

  add(step: number, value: Kept | null): void {
    this.#steps.push(step);
    this.#values.push(value);
  }

  at(step: number): Kept | null {
    return this.#values[this.#count(step) - 1] ?? null;
  }

  /** Whether it was set after step `from`, up to and including step `to`. */
  changed(from: number, to: number): boolean {
    return this.#count(to) > this.#count(from);
  }

  /** The step that set the version of `step`. */
  since(step: number): number {
    return this.#steps[this.#count(step) - 1] ?? 0;
  }

  /** Every version, with the step that set it. */
  get all(): [step: number, value: Kept | null][] {
    return this.#steps.map((step, index) => [step, this.#values[index]]);
  }

  #count(step: number): number {
    let [low, high] = [0, this.#steps.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.#steps[middle] <= step) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

export interface Frame {
  name: string;
  caller: Frame | undefined;
  callerLine: number;
  depth: number;
  variables: Map<string, Versions<Value>>;
}

export class Timeline {
  readonly steps: Step[];
  readonly loops: Loop[];
  readonly frames = new Map<number, Frame>();
  /** The indexes of the steps that have a note. */
  readonly noted: number[] = [];
  /** The family of each object that is a node of a chain or a tree. */
  readonly families = new Map<number, Family>();
  /** The author's drawing that is up. */
  readonly drawings = new Versions<string>();
  /** Of each long sequence, the runs of entries past its first ones, by where they start. */
  readonly #far = new Map<number, Versions<Map<number, (string | number)[]>>>();
  readonly #heap = new Map<number, Versions<HeapObject>>();
  readonly #innermost: (Frame | undefined)[] = [];
  readonly #printed: Printed[] = [];

  constructor(readonly trace: Trace) {
    this.steps = trace.steps;
    this.loops = trace.loops;
    for (const family of trace.pictures?.families ?? []) {
      for (const node of family.nodes) this.families.set(node, family);
    }
    for (const [index, step] of trace.steps.entries()) this.#record(index, step);
  }

  get last(): number {
    return this.steps.length - 1;
  }

  /** The output in the end. */
  get printed(): Printed {
    return this.printedAt(this.last);
  }

  /** The step that raised the exception that ended the program, or else the last. */
  get outcome(): number {
    return this.trace.raised_at ?? this.last;
  }

  frameAt(step: number): Frame | undefined {
    return this.#innermost[step];
  }

  objectAt(number: number, step: number): HeapObject | null {
    return this.#heap.get(number)?.at(step) ?? null;
  }

  /** The numbers of the objects that a step made, changed or let go. */
  touchedAt(step: number): number[] {
    const { heap = [], resized = [], entries = [], far = [] } = this.steps[step];
    return [...heap, ...resized, ...entries, ...far].map(([number]) => number);
  }

  lastChangeOf(number: number, step: number): number {
    return this.#heap.get(number)?.since(step) ?? 0;
  }

  historyOf(number: number): [step: number, object: HeapObject | null][] {
    return this.#heap.get(number)?.all ?? [];
  }

  /** An entry past a sequence's first ones, if the program was at work near it. */
  farAt(number: number, index: number, step: number): Value | undefined {
    for (const [start, entries] of this.#far.get(number)?.at(step) ?? []) {
      const entry = entries[index - start];
      if (entry !== undefined) return typeof entry === "number" ? entry : ["constant", entry];
    }
    return undefined;
  }

  farIndicesOf(number: number, step: number): number[] {
    const runs = [...(this.#far.get(number)?.at(step) ?? [])];
    return runs.flatMap(([start, entries]) => entries.map((_, offset) => start + offset));
  }

  printedAt(step: number): Printed {
    return this.#printed[step] ?? new Printed();
  }

  /** The next step that is not inside a call made from here. On entering a call, its end. */
  over(step: number): number {
    const leaving = ["call", "resume", "return", "yield"].includes(this.steps[step].event);
    const depth = this.#depth(step) - Number(leaving);
    let next = step + 1;
    while (next < this.last && this.#depth(next) > depth) next++;
    return Math.min(next, this.last);
  }

  /** The nearest noted step in a direction, or that end of the trace. */
  note(step: number, direction: 1 | -1): number {
    return direction > 0
      ? (this.noted.find((index) => index > step) ?? this.last)
      : (this.noted.findLast((index) => index < step) ?? 0);
  }

  #depth(step: number): number {
    return this.#innermost[step]?.depth ?? 0;
  }

  #record(index: number, step: Step): void {
    let frame = this.#innermost.at(-1);
    for (let left = step.pop ?? 0; left > 0 && frame; left--) frame = frame.caller;
    for (const [number, name, callerLine] of step.push ?? []) {
      const depth = frame ? frame.depth + 1 : 0;
      frame = { name, caller: frame, callerLine, depth, variables: new Map() };
      this.frames.set(number, frame);
    }
    this.#innermost.push(frame);
    for (const [number, name, value] of step.variables ?? []) {
      const owner = this.frames.get(number);
      if (owner) versionsOf(owner.variables, name).add(index, value);
    }
    // The state after the recording's end numbers its objects afresh.
    for (const versions of step.event === "end" && step.heap ? this.#heap.values() : []) {
      if (versions.at(index)) versions.add(index, null);
    }
    for (const [number, dropped, length, more] of step.resized ?? []) {
      const object = this.#toEdit(number, index);
      if (!object) continue;
      object.items = object.items.slice(dropped, dropped + length);
      object.more = more || undefined;
    }
    for (const [number, position, value] of step.entries ?? []) {
      const object = this.#toEdit(number, index);
      if (object) object.items[position] = value;
    }
    for (const [number, start, entries] of step.far ?? []) {
      const versions = versionsOf(this.#far, number);
      if (!versions.changed(index - 1, index)) versions.add(index, new Map(versions.at(index)));
      if (entries) versions.at(index)?.set(start, entries);
      else versions.at(index)?.delete(start);
    }
    if (step.drawing !== undefined) this.drawings.add(index, step.drawing);
    for (const [number, object] of step.heap ?? []) {
      versionsOf(this.#heap, number).add(index, object);
    }
    this.#printed.push(this.printedAt(index - 1).plus(step.output ?? []));
    if (step.note) this.noted.push(index);
  }

  /** This step's own copy of an object. */
  #toEdit(number: number, index: number): HeapObject | null {
    const versions = versionsOf(this.#heap, number);
    const old = versions.at(index);
    if (old && !versions.changed(index - 1, index)) {
      versions.add(index, { ...old, items: [...old.items] });
    }
    return versions.at(index);
  }
}

function versionsOf<Key, Kept>(all: Map<Key, Versions<Kept>>, key: Key): Versions<Kept> {
  const versions = all.get(key) ?? new Versions<Kept>();
  all.set(key, versions);
  return versions;
}
