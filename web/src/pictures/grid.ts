/** Rows of equal length, a 2-D array or a DataFrame, as a table with its indices or labels. */

import type { HeapObject } from "../protocol.ts";
import { t } from "./messages.ts";
import { integerOf, type Moment, unquoted } from "./moment.ts";
import * as scene from "./scene.ts";
import { cellText, hasChanged, type Sequence, sequenceOf, slotsAround } from "./sequence.ts";
import {
  CHARACTER,
  cut,
  path,
  type Shape,
  SMALL_CHARACTER,
  shape,
  text,
  type Word,
  words,
} from "./shape.ts";
import { spokenMarks } from "./speech.ts";

const ROW = 22;
const LONGEST_TEXT = 12;
/** Of a table that is cut anyway, less is drawn: every letter costs time at each step. */
const MOST = { rows: 12, columns: 16, rowsOfPart: 8, columnsOfPart: 11 };
const SHRUNK = 0.8;

interface Table {
  height: number;
  width: number;
  row(index: number): Sequence | undefined;
  label(axis: number, index: number): string;
}
type Cell = [row: number, column: number];

function tableOf(moment: Moment, number: number, step: number): Table {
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

/** The last step at which a table is whole, whose entries set the size of its cells. */
const lastStepOf = scene.cached((timeline: Moment["timeline"], number: number) => {
  const [step, object] = timeline.historyOf(number).at(-1) ?? [0, null];
  return object ? timeline.last : step - 1;
});
const finalTexts = scene.cached((_: Moment["timeline"], __: number) => new Map<number, number>());

export function drawGrid(moment: Moment, number: number, room: scene.Size): scene.Scene {
  const now = tableOf(moment, number, moment.step);
  const isNew = !moment.object(number, moment.step - 1);
  const before = isNew ? now : tableOf(moment, number, moment.step - 1);
  const lastStep = lastStepOf(moment.timeline, number);
  const last = tableOf(moment, number, lastStep);
  const isFrame = Boolean(moment.object(number)?.table?.columns);
  const pointed = pointersOf(moment, number, now);
  const read = readsOf(moment, number);
  const changed = changesOf(moment, number, now, before);

  const lengths = finalTexts(moment.timeline, number);
  const charactersOf = (column: number) => {
    const key = isFrame ? column : -1;
    if (!lengths.has(key)) lengths.set(key, longestText(moment, last, lastStep, key));
    const own = Math.max(lengths.get(key) ?? 1, isFrame ? now.label(1, column).length * 0.86 : 0);
    return Math.min(LONGEST_TEXT, Math.ceil(own));
  };
  const cells = [
    ...changed.slice(0, 2),
    ...read.filter(([row, column]) => row >= 0 && column >= 0),
  ];
  const anchors = (axis: number) => [
    ...cells.map((cell) => cell[axis]),
    ...pointed.filter((each) => each.axis === axis).map(({ index }) => index),
    ...(moment.object(number)?.table?.corner[axis]
      ? [moment.object(number)?.table?.corner[axis] ?? 0]
      : []),
  ];
  const names = namesOn(moment, number);
  const top = 16 + (names[1] ? 8 + scene.POINTER_LINE : 0);
  const rowRoom = Math.min(
    last.height > MOST.rows ? MOST.rowsOfPart : MOST.rows,
    Math.max(4, Math.floor((room.height / SHRUNK - top - 2) / ROW)),
  );
  const rows = slotsAround(now.height, rowRoom, anchors(0), (index) => !!now.row(index));
  const shown = rows.filter((row) => row !== null);
  const labelLength = Math.max(
    String(last.height - 1).length,
    ...shown.map((row) => Math.min(now.label(0, row).length, LONGEST_TEXT)),
  );
  const pointerRoom = Math.max(
    names[0],
    ...pointed.map(({ axis, name }) => (axis ? 0 : name.length)),
  );
  const gutter = pointerRoom && pointerRoom * SMALL_CHARACTER + 14;
  const left = gutter + labelLength * SMALL_CHARACTER + 8;

  // An entry that is longer now than in the end widens its column.
  const present = isFrame ? 0 : longestText(moment, now, moment.step, -1, shown);
  const widthOf = (column: number | null) =>
    column === null
      ? 20
      : Math.max(
          24,
          Math.ceil(
            Math.max(charactersOf(column), Math.min(present, LONGEST_TEXT)) * CHARACTER + 9,
          ),
        );
  const probe = now.row(anchors(0).find((row) => now.row(row)) ?? shown[0]);
  const isKnown = (column: number) =>
    column >= (probe?.length ?? 0) || probe?.at(column) !== undefined;
  const total = (slots: (number | null)[]) =>
    slots.reduce<number>((sum, slot) => sum + widthOf(slot), 0);
  let columnRoom = isFrame
    ? MOST.columns
    : Math.min(
        last.width > MOST.columns ? MOST.columnsOfPart : MOST.columns,
        Math.floor((room.width / SHRUNK - left) / widthOf(0)),
      );
  let columns = slotsAround(now.width, Math.max(4, columnRoom), anchors(1), isKnown);
  while (--columnRoom >= 4 && left + total(columns) > room.width / SHRUNK) {
    columns = slotsAround(now.width, columnRoom, anchors(1), isKnown);
  }

  const edges = [left];
  for (const [slot, column] of columns.entries()) edges.push(edges[slot] + widthOf(column));
  const xOf = (slot: number) => (edges[slot] + edges[slot + 1]) / 2;
  const yOf = (slot: number) => top + (slot + 0.5) * ROW;
  const [right, bottom] = [edges[columns.length], top + rows.length * ROW];
  const rules = [
    ...edges.map((x) => path`M${x} ${top}V${bottom}`),
    ...[...rows, null].map((_, slot) => path`M${left} ${top + slot * ROW}H${right}`),
  ];
  const ground: Shape[] = [shape("path", { class: "kz-rules", d: rules.join("") })];
  const heads = columns.map(
    (column, slot): Word => [
      column === null ? "…" : cut(now.label(1, column), LONGEST_TEXT + 2),
      xOf(slot),
    ],
  );
  ground.push(words(heads, top - 8, "kz-index"));
  const parts: scene.Part[] = [];
  const spoken = isFrame
    ? [columns.map((column) => (column === null ? "…" : now.label(1, column))).join(", ")]
    : [];
  const has = (all: Cell[], row: number, column: number) =>
    all.some(([r, c]) => (r === row || r < 0) && (c === column || c < 0));
  for (const [rowSlot, row] of rows.entries()) {
    const y = yOf(rowSlot);
    const label = row === null ? "⋮" : cut(now.label(0, row), LONGEST_TEXT);
    ground.push(text(label, (gutter + left) / 2 - 1, y, "kz-index"));
    const said: string[] = [];
    const plain: Word[] = [];
    for (const [slot, column] of columns.entries()) {
      if (row === null || column === null) {
        plain.push([row === null ? "⋮" : "…", xOf(slot)]);
        continue;
      }
      const written = cellText(moment, now.row(row)?.at(column));
      const fitted = cut(written, Math.floor((widthOf(column) - 8) / CHARACTER));
      const marks = { read: has(read, row, column), changed: has(changed, row, column) };
      const isMarked = marks.read || marks.changed;
      if (!isMarked) plain.push([fitted, xOf(slot)]);
      said.push(written + spokenMarks(marks));
      if (!isMarked) continue;
      const cell = scene.marked(marks, { width: widthOf(column), height: ROW }, 0, [
        text(fitted, 0, 0),
      ]);
      parts[marks.changed ? "push" : "unshift"]({
        key: `${row},${column}`,
        x: xOf(slot),
        y,
        shape: cell,
      });
    }
    ground.push(words(plain, y));
    if (row !== null) spoken.push(`${t("row", { row: now.label(0, row) })}: ${said.join(", ")}`);
  }

  const stacked = new Map<string, number>();
  for (const { name, axis, index } of pointed) {
    const slot = [rows, columns][axis].indexOf(index);
    if (slot < 0) continue;
    const lane = stacked.get(`${axis},${slot}`) ?? 0;
    stacked.set(`${axis},${slot}`, lane + 1);
    const place = axis ? { x: xOf(slot), y: top - 15 } : { x: gutter - 1, y: yOf(slot) };
    const drawn = axis
      ? scene.pointer(name, "down", 0, lane * (scene.pointerWidth(name) + 6))
      : scene.pointer(name, "right", lane * 0.8);
    parts.push({ key: `>${axis}${name}`, ...place, shape: drawn });
    spoken.push(t(axis ? "points_column" : "points_row", { name, place: now.label(axis, index) }));
  }

  const isWhole = !rows.includes(null) && !columns.includes(null);
  const marks = [{ read: read.length > 0, changed: changed.length > 0 || isNew }];
  const [row, column] = cells[0] ?? [0, 0];
  return {
    width: right + 5,
    height: top + Math.max(rows.length, Math.min(last.height, rowRoom)) * ROW + 3,
    ground,
    parts,
    focus: {
      x: xOf(Math.max(0, columns.indexOf(column))) || 0,
      y: yOf(Math.max(0, rows.indexOf(row))),
    },
    activity: scene.activityOf(
      marks,
      pointed.some(({ hasMoved }) => hasMoved),
    ),
    spoken: spoken.join("; ") || t("empty"),
    remark: isWhole ? undefined : t("part_of_table", { rows: now.height, columns: now.width }),
  };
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

function indexOfLabel(object: HeapObject | null, axis: number, label: string) {
  const labels = axis ? object?.table?.columns : object?.table?.rows;
  const found = labels?.indexOf(label) ?? -1;
  return found < 0 ? -1 : found + (object?.table?.corner[axis] ?? 0);
}

function pointersOf(moment: Moment, number: number, table: Table) {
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
function readsOf(moment: Moment, number: number): Cell[] {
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

function changesOf(moment: Moment, number: number, now: Table, before: Table): Cell[] {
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
