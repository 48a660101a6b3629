/** Chooses the rows and columns of a table that are drawn, and where. */

import type { Timeline } from "../trace/timeline.ts";
import type { Moment } from "./moment.ts";
import { cached, POINTER_LINE, type Size } from "./scene.ts";
import { cellText, slotsAround } from "./sequence.ts";
import { CHARACTER, SMALL_CHARACTER } from "./shape.ts";
import { type Table, tableOf } from "./table.ts";

export const ROW = 22;
export const LONGEST_TEXT = 12;
/** Of a table that is cut anyway, less is drawn: every letter costs time at each step. */
const MOST = { rows: 12, columns: 16, rowsOfPart: 8, columnsOfPart: 11 };
const LEAST_SLOTS = 4;
const SHRUNK = 0.8;

export interface GridLayout extends Size {
  /** Null stands for rows or columns that are left out. */
  rows: (number | null)[];
  columns: (number | null)[];
  /** Where the pointers to rows end. */
  gutter: number;
  top: number;
  /** Of the columns, from the left of the first to the right of the last. */
  edges: number[];
}

/** A table's last step sets the size of its cells, so that they keep it while it is filled. */
const finalOf = cached((timeline: Timeline, number: number) => {
  const [step, object] = timeline.historyOf(number).at(-1) ?? [0, null];
  return { step: object ? timeline.last : step - 1, characters: new Map<number, number>() };
});

/** `anchors` are the rows and the columns that have to be among those drawn. */
export function layOutGrid(
  moment: Moment,
  number: number,
  now: Table,
  anchors: number[][],
  longestPointer: number,
  room: Size,
): GridLayout {
  const final = finalOf(moment.timeline, number);
  const last = tableOf(moment, number, final.step);
  const isFrame = Boolean(moment.object(number)?.table?.columns);
  const names = namesOn(moment, number);

  const top = 16 + (names[1] ? 8 + POINTER_LINE : 0);
  const fitting = Math.max(LEAST_SLOTS, Math.floor((room.height / SHRUNK - top - 2) / ROW));
  const rowRoom = Math.min(fitting, last.height > MOST.rows ? MOST.rowsOfPart : MOST.rows);
  const rows = slotsAround(now.height, rowRoom, anchors[0], (index) => !!now.row(index));
  const shown = rows.filter((row) => row !== null);
  const labels = [String(last.height - 1), ...shown.map((row) => now.label(0, row))];
  const labelLength = Math.min(LONGEST_TEXT, Math.max(...labels.map(({ length }) => length)));
  const nameLength = Math.max(names[0], longestPointer);
  const gutter = nameLength && nameLength * SMALL_CHARACTER + 14;
  const left = gutter + labelLength * SMALL_CHARACTER + 8;

  // A DataFrame's columns each have their own width. An entry that is longer now widens them.
  const present = isFrame ? 0 : longestText(moment, now, moment.step, -1, shown);
  const widthOf = (column: number | null) => {
    if (column === null) return 20;
    const key = isFrame ? column : -1;
    const longest = final.characters.get(key) ?? longestText(moment, last, final.step, key);
    final.characters.set(key, longest);
    const heading = isFrame ? Math.ceil(now.label(1, column).length * 0.86) : 0;
    const characters = Math.min(LONGEST_TEXT, Math.max(longest, heading, present));
    return Math.max(24, Math.ceil(characters * CHARACTER + 9));
  };
  const probe = now.row(anchors[0].find((row) => now.row(row)) ?? shown[0]);
  const isKnown = (at: number) => at >= (probe?.length ?? 0) || probe?.at(at) !== undefined;
  for (let most = last.width > MOST.columns ? MOST.columnsOfPart : MOST.columns; ; most--) {
    const columns = slotsAround(now.width, most, anchors[1], isKnown);
    const edges = [left];
    for (const [slot, column] of columns.entries()) edges.push(edges[slot] + widthOf(column));
    const width = edges[columns.length] + 5;
    if (width * SHRUNK > room.width && most > LEAST_SLOTS) continue;
    const height = top + Math.max(rows.length, Math.min(last.height, rowRoom)) * ROW + 3;
    return { rows, columns, gutter, top, edges, width, height };
  }
}

/** Of one column, or with -1 of all. */
function longestText(moment: Moment, table: Table, step: number, column: number, rows?: number[]) {
  let longest = 1;
  const first = Math.min(table.width, 2 * MOST.columns);
  const columns = column < 0 ? [...Array(first).keys()] : [column];
  for (const row of rows ?? Array(Math.min(table.height, 50)).keys()) {
    const entries = table.row(row);
    for (const each of columns) {
      const value = entries?.at(each);
      const isShort = Array.isArray(value) && value[1].length <= longest;
      if (!isShort) longest = Math.max(longest, cellText(moment, value, step).length);
    }
  }
  return longest;
}

/** The longest name that may come to point at a row, and at a column. */
function namesOn(moment: Moment, number: number): [number, number] {
  const own = new Set(moment.holders.get(number)?.map(({ name }) => name));
  const longest: [number, number] = [0, 0];
  for (const { of, axis, names } of Object.values(moment.plan.indexes).flat()) {
    if (!own.has(of) || axis > 1) continue;
    longest[axis] = Math.max(longest[axis], ...names.map((name) => name.length));
  }
  return longest;
}
