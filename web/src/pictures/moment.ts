/** One step as the pictures need it: who names each object, and where the variables point. */

import type { HeapObject, Index, Pictures, Read, Value } from "../protocol.ts";
import type { Frame, Timeline } from "../trace/timeline.ts";
import { fieldOf, sameValue, ValueWriter } from "../trace/values.ts";

export interface Holder {
  /** A variable, or a path such as `self.items`. */
  name: string;
  frame: Frame;
  hasMoved: boolean;
}

export interface Pointer {
  name: string;
  axis: number;
  value: Value;
  hasMoved: boolean;
}

export interface Pointers {
  all: Pointer[];
  /** How many there can be at once. */
  most: number;
  range?: [low: number, high: number];
}

const DEEPEST_PATH = 2;

export class Moment {
  /** The running frame, the module, and then the frames that wait, innermost first. */
  readonly frames: Frame[] = [];
  /** In the order of `frames`. */
  readonly holders = new Map<number, Holder[]>();
  readonly reads: Read[];

  constructor(
    readonly timeline: Timeline,
    readonly plan: Pictures,
    readonly step: number,
  ) {
    this.reads = timeline.steps[step].read ?? [];
    let frame = timeline.frameAt(step);
    for (; frame?.caller && this.frames.length < timeline.trace.window; frame = frame.caller) {
      this.frames.push(frame);
    }
    const module = timeline.frames.get(0);
    if (module) this.frames.splice(1, 0, module);
    for (const owner of this.frames) {
      for (const [name, versions] of owner.variables) {
        this.#hold(owner, name, versions.at(step), versions.at(step - 1), 0);
      }
    }
  }

  object(value: Value | null | undefined, step = this.step): HeapObject | null {
    return typeof value === "number" ? this.timeline.objectAt(value, step) : null;
  }

  /** The names that a reader can see for an object: the running frame's and the module's. */
  namesOf(number: number): string[] {
    const holders = this.holders.get(number) ?? [];
    const near = holders.filter(({ frame }) => this.isNear(frame));
    return [...new Set((near.length ? near : holders.slice(0, 1)).map(({ name }) => name))];
  }

  isNear(frame: Frame): boolean {
    return frame === this.frames[0] || !frame.caller;
  }

  lookUp(frame: Frame, path: string, step = this.step): Value | null {
    const [first, ...rest] = path.split(".");
    const versions =
      frame.variables.get(first) ?? this.timeline.frames.get(0)?.variables.get(first);
    let value = versions?.at(step) ?? null;
    for (const name of rest) value = fieldOf(this.object(value, step), name);
    return value;
  }

  /** The variables that index a value, in the innermost frame that has any. */
  pointersInto(value: Value): Pointers {
    for (const frame of [this.frames[0], ...this.frames.slice(2), this.frames[1]]) {
      const { indexes } = this.plan;
      const own = frame && Object.hasOwn(indexes, frame.name) ? indexes[frame.name] : [];
      const fitting = own.filter(
        ({ of, names }) => names.length && sameValue(this.lookUp(frame, of), value),
      );
      if (fitting.length) return this.#pointers(frame, fitting);
    }
    return { all: [], most: 0 };
  }

  /** Short enough for a cell. A node goes by its first label. */
  text(value: Value | null | undefined, step = this.step): string {
    if (value == null) return "";
    if (typeof value !== "number") return value[1];
    const writer = new ValueWriter(this.timeline, step, 40);
    return this.timeline.families.has(value) ? writer.label(value) : writer.text(value);
  }

  #pointers(frame: Frame, indexes: Index[]): Pointers {
    const all: Pointer[] = [];
    for (const { axis, names } of indexes) {
      for (const name of names) {
        const value = this.lookUp(frame, name);
        if (value === null || all.some((each) => each.name === name && each.axis === axis))
          continue;
        const hasMoved = !sameValue(value, this.lookUp(frame, name, this.step - 1));
        all.push({ name, axis, value, hasMoved });
      }
    }
    const most = new Set(indexes.flatMap(({ names }) => names)).size;
    const ends = indexes.find(({ range }) => range)?.range ?? [];
    const [low, high] = ends.map((name) => integerOf(this.lookUp(frame, name)));
    return { all, most, range: low === undefined || high === undefined ? undefined : [low, high] };
  }

  #hold(frame: Frame, name: string, value: Value | null, before: Value | null, depth: number) {
    if (typeof value !== "number") return;
    const holders = this.holders.get(value) ?? [];
    this.holders.set(value, holders);
    holders.push({ name, frame, hasMoved: value !== before });
    const object = this.object(value);
    if (object?.kind !== "object" || depth === DEEPEST_PATH || this.timeline.families.has(value))
      return;
    const old = this.object(before, this.step - 1);
    for (let index = 0; index < object.items.length; index += 2) {
      const field = this.text(object.items[index]);
      this.#hold(
        frame,
        `${name}.${field}`,
        object.items[index + 1],
        fieldOf(old, field),
        depth + 1,
      );
    }
  }
}

export function integerOf(value: Value | null): number | undefined {
  const isInteger = Array.isArray(value) && value[0] === "number" && /^-?\d+$/.test(value[1]);
  return isInteger ? Number(value[1]) : undefined;
}

/** A picture has no room for a string's quotes. */
export function unquoted(text: string): string {
  return /^(['"]).+\1$/s.test(text) ? text.slice(1, -1) : text;
}
