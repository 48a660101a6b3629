/** Rows of equal length, a 2-D array or a DataFrame at one step, and what the step did there. */

import type { HeapObject } from "../protocol.ts";
import { integerOf, type Moment, unquoted } from "./moment.ts";
import { hasChanged, type Sequence, sequenceOf } from "./sequence.ts";

export interface Table {
  height: number;
  width: number;
  /** Missing where a row of a large table was not recorded. */
  row(index: number): Sequence | undefined;
  label(axis: number, index: number): string;
}
export type Cell = [row: number, column: number];

export function tableOf(moment: Moment, number: number, step: number): Table {
  const object = moment.object(number, step);
  if (object?.table) return arrayTable(object);
  const outer = sequenceOf(moment, number, step);
  const rows = new Map<number, Sequence | undefined>();
  const row = (index: number) => {
    if (!rows.has(index)) {
      const value = outer.at(index);
      // A row far down a long list comes as its text, if it is a string.
      const isText = Array.isArray(value) && /^['"]/.test(value[1]);
      const known = isText ? sequenceOf(moment, ["string", value[1]]) : undefined;
      rows.set(index, moment.object(value, step) ? sequenceOf(moment, value, step) : known);
    }
    return rows.get(index);
  };
  const width = Math.max(0, ...(object?.items ?? []).map((_, index) => row(index)?.length ?? 0));
  return { height: outer.length, width, row, label: (_, index) => String(index) };
}

function arrayTable({ items, table }: HeapObject): Table {
  const { size = [0, 0], corner = [0, 0], part = [0, 0], rows, columns } = table ?? {};
  const isRecorded = (axis: number, index: number) =>
    index >= corner[axis] && index < corner[axis] + part[axis];
  const at = (row: number) => (column: number) =>
    isRecorded(1, column) ? items[(row - corner[0]) * part[1] + column - corner[1]] : undefined;
  return {
    height: size[0],
    width: size[1],
    row: (index) => (isRecorded(0, index) ? { length: size[1], at: at(index) } : undefined),
    label: (axis, index) => [rows, columns][axis]?.[index - corner[axis]] ?? String(index),
  };
}

function indexOfLabel(object: HeapObject | null, axis: number, label: string) {
  const labels = axis ? object?.table?.columns : object?.table?.rows;
  const found = labels?.indexOf(label) ?? -1;
  return found < 0 ? -1 : found + (object?.table?.corner[axis] ?? 0);
}

export function pointersOf(moment: Moment, number: number, table: Table) {
  const object = moment.object(number);
  const pointed = moment.pointersInto(number).all.map(({ name, axis, value, hasMoved }) => {
    const labelled = indexOfLabel(object, axis, unquoted(moment.text(value)));
    return { name, axis, index: integerOf(value) ?? labelled, hasMoved };
  });
  // `for row in table` holds a row itself.
  for (const [index, row] of object?.table ? [] : (object?.items ?? []).entries()) {
    for (const { name, frame, hasMoved } of (typeof row === "number" && moment.holders.get(row)) ||
      []) {
      const isNew = !pointed.some((each) => each.name === name);
      if (isNew && moment.isNear(frame)) pointed.push({ name, axis: 0, index, hasMoved });
    }
  }
  return pointed.filter(
    ({ axis, index }) => axis < 2 && index >= 0 && index < [table.height, table.width][axis],
  );
}

/** -1 stands for a whole row or column. */
export function readsOf(moment: Moment, number: number): Cell[] {
  const object = moment.object(number);
  return moment.reads.flatMap(([owner, key, column]): Cell[] => {
    if (owner === number && typeof key === "number") return [[key, column ?? -1]];
    if (owner === number) {
      const labelled = indexOfLabel(object, 1, String(key));
      return labelled < 0 ? [] : [[-1, labelled]];
    }
    const row =
      object?.table || typeof owner === "string" ? -1 : (object?.items.indexOf(owner) ?? -1);
    return row >= 0 && typeof key === "number" ? [[row, key]] : [];
  });
}

export function changesOf(moment: Moment, number: number, now: Table, before: Table): Cell[] {
  const touched = new Set(moment.timeline.touchedAt(moment.step));
  if (now === before || !touched.size) return [];
  const object = moment.object(number);
  const [top, left] = object?.table?.corner ?? [0, 0];
  const outer = sequenceOf(moment, number);
  const rows = new Set(
    [...Array(object?.table?.part[0] ?? object?.items.length ?? 0).keys()].map((n) => top + n),
  );
  for (const index of moment.timeline.farIndicesOf(number, moment.step)) rows.add(index);
  const changed: Cell[] = [];
  for (const row of rows) {
    const value = object?.table ? number : outer.at(row);
    const entries = now.row(row);
    if (!entries || !(touched.has(number) || touched.has(value as number))) continue;
    const old = before.row(row) ?? (row < before.height ? entries : sequenceOf(moment, undefined));
    const first = object?.table?.part[1] ?? moment.object(value)?.items.length ?? entries.length;
    const columns = [...Array(first).keys()].map((n) => left + n);
    if (typeof value === "number")
      columns.push(...moment.timeline.farIndicesOf(value, moment.step));
    for (const column of columns)
      if (hasChanged(moment, entries, old, column)) changed.push([row, column]);
  }
  return changed;
}
