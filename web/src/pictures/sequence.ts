/** A list, an array or a string as entries by position. Of a long one, only some are known. */

import type { Value } from "../protocol.ts";
import { type Moment, unquoted } from "./moment.ts";

export interface Sequence {
  length: number;
  /** A string that was cut short, whose length is not known. */
  goesOn?: boolean;
  at(index: number): Value | undefined;
}

const CHARACTERS = /\\(?:x\w{2}|u\w{4}|U\w{8}|.)|./gsu;
const ESCAPED_SIGN = /^\\(?=['"\\])/;

export function sequenceOf(moment: Moment, value: Value | undefined, step = moment.step): Sequence {
  if (Array.isArray(value) && value[0] === "string") {
    const goesOn = value[1].endsWith("…");
    const characters = value[1].slice(1, goesOn ? -2 : -1).match(CHARACTERS) ?? [];
    const at = (index: number): Value | undefined =>
      characters[index] ? ["string", characters[index].replace(ESCAPED_SIGN, "")] : undefined;
    return { length: characters.length, goesOn, at };
  }
  const object = moment.object(value, step);
  if (!object || typeof value !== "number") return { length: 0, at: () => undefined };
  return {
    length: object.items.length + (object.more ?? 0),
    at: (index) => object.items[index] ?? moment.timeline.farAt(value, index, step),
  };
}

/** Whether an entry is known to differ from the step before. What was appended does. */
export function hasChanged(
  moment: Moment,
  now: Sequence,
  before: Sequence,
  index: number,
): boolean {
  const [value, old] = [now.at(index), before.at(index)];
  if (value === undefined) return false;
  if (old === undefined) return index >= before.length;
  if (typeof value === "number" || typeof old === "number") {
    return value !== old && moment.text(value) !== moment.text(old, moment.step - 1);
  }
  return value[1] !== old[1];
}

/**
 * Chooses at most `room` slots along an axis: indices, and between them null for each stretch
 * that is left out. The anchors come first, in their order, and then what is near them.
 */
export function slotsAround(
  length: number,
  room: number,
  anchors: number[],
  isKnown: (index: number) => boolean,
): (number | null)[] {
  const inside = anchors.filter((index) => index >= 0 && index < length && isKnown(index));
  const run = (start: number, size: number) => Array.from({ length: size }, (_, n) => start + n);
  if (length <= room && run(0, length).every(isKnown)) return run(0, length);

  // A stretch that moves in strides keeps most steps from shifting the cells.
  const size = Math.min(room - 2, length);
  const stride = Math.max(1, size >> 1);
  const middle = inside.length ? (Math.min(...inside) + Math.max(...inside)) / 2 : 0;
  const start = Math.max(
    0,
    Math.min(Math.round((middle - size / 2) / stride) * stride, length - size),
  );
  const stretch = run(start, size);
  if (stretch.every(isKnown) && inside.every((index) => stretch.includes(index))) {
    return withGaps(stretch, length);
  }

  const chosen = new Set<number>();
  const offer = (index: number) => {
    if (index < 0 || index >= length || chosen.has(index) || !isKnown(index)) return;
    chosen.add(index);
    if (withGaps([...chosen], length).length > room) chosen.delete(index);
  };
  for (const index of [...inside, 0]) offer(index);
  for (let distance = 1; distance < room; distance++) {
    for (const index of inside.length ? inside : [0]) {
      offer(index - distance);
      offer(index + distance);
    }
  }
  return withGaps([...chosen], length);
}

function withGaps(indices: number[], length: number): (number | null)[] {
  const slots: (number | null)[] = [];
  let next = 0;
  for (const index of indices.sort((a, b) => a - b)) {
    if (index > next) slots.push(null);
    slots.push(index);
    next = index + 1;
  }
  return next < length ? [...slots, null] : slots;
}

/** A cell shows a string without its quotes, and a long decimal rounded. */
export function cellText(moment: Moment, value: Value | undefined, step = moment.step): string {
  const written = moment.text(value, step);
  const [, whole] = /^-?(\d+)\.\d{5,}$/.exec(written) ?? [];
  if (whole)
    return String(
      Number(Number(written).toPrecision(Math.min(whole.length + 2, 17) + Number(whole === "0"))),
    );
  return unquoted(written);
}
