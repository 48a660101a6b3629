/** Rows of equal length, a 2-D array or a DataFrame, as a table with its indices or labels. */

import { type GridLayout, LONGEST_TEXT, layOutGrid, ROW } from "./grid-layout.ts";
import { t } from "./messages.ts";
import type { Moment } from "./moment.ts";
import * as scene from "./scene.ts";
import { cellText } from "./sequence.ts";
import { CHARACTER, cut, path, type Shape, shape, text, type Word, words } from "./shape.ts";
import { spokenMarks } from "./speech.ts";
import { type Cell, changesOf, pointersOf, readsOf, type Table, tableOf } from "./table.ts";

const xOf = ({ edges }: GridLayout, slot: number) => (edges[slot] + edges[slot + 1]) / 2;
const yOf = ({ top }: GridLayout, slot: number) => top + (slot + 0.5) * ROW;

export function drawGrid(moment: Moment, number: number, room: scene.Size): scene.Scene {
  const now = tableOf(moment, number, moment.step);
  const isNew = !moment.object(number, moment.step - 1);
  const before = isNew ? now : tableOf(moment, number, moment.step - 1);
  const pointed = pointersOf(moment, number, now);
  const read = readsOf(moment, number);
  const changed = changesOf(moment, number, now, before);

  const busy = [...changed.slice(0, 2), ...read.filter((cell) => !cell.includes(-1))];
  const anchors = [0, 1].map((axis) => {
    const own = pointed.filter((each) => each.axis === axis).map(({ index }) => index);
    const found = [...busy.map((cell) => cell[axis]), ...own];
    return found.length ? found : [moment.object(number)?.table?.corner[axis] ?? 0];
  });
  const longestPointer = Math.max(0, ...pointed.map(({ axis, name }) => (axis ? 0 : name.length)));
  const layout = layOutGrid(moment, number, now, anchors, longestPointer, room);
  const { rows, columns } = layout;
  const { ground, parts, spoken } = entriesOf(moment, now, layout, read, changed);
  if (moment.object(number)?.table?.columns) {
    spoken.unshift(columns.map((at) => (at === null ? "…" : now.label(1, at))).join(", "));
  }

  for (const [order, { name, axis, index }] of pointed.entries()) {
    const slot = [rows, columns][axis].indexOf(index);
    if (slot < 0) continue;
    const lane = pointed.slice(0, order).filter((o) => o.axis === axis && o.index === index).length;
    const drawn = axis
      ? {
          x: xOf(layout, slot),
          y: layout.top - 15,
          shape: scene.pointer(name, "down", 0, lane * (scene.pointerWidth(name) + 6)),
        }
      : {
          x: layout.gutter - 1,
          y: yOf(layout, slot),
          shape: scene.pointer(name, "right", lane * 0.8),
        };
    parts.push({ key: `>${axis}${name}`, ...drawn });
    spoken.push(t(axis ? "points_column" : "points_row", { name, place: now.label(axis, index) }));
  }

  const isWhole = !rows.includes(null) && !columns.includes(null);
  const marks = [{ read: read.length > 0, changed: changed.length > 0 || isNew }];
  const hasMoved = pointed.some((each) => each.hasMoved);
  return {
    width: layout.width,
    height: layout.height,
    ground: [...frameOf(now, layout), ...ground],
    parts,
    focus: parts.at(-1),
    activity: scene.activityOf(marks, hasMoved),
    spoken: spoken.join("; ") || t("empty"),
    remark: isWhole ? undefined : t("part_of_table", { rows: now.height, columns: now.width }),
  };
}

/** The lines between the cells, and the labels of the rows and columns. */
function frameOf(table: Table, layout: GridLayout): Shape[] {
  const { rows, columns, edges, top, gutter } = layout;
  const rules = [
    ...edges.map((x) => path`M${x} ${top}V${top + rows.length * ROW}`),
    ...[...rows, null].map((_, n) => path`M${edges[0]} ${top + n * ROW}H${edges[columns.length]}`),
  ];
  const heads = columns.map((column, slot): Word => {
    const label = column === null ? "…" : cut(table.label(1, column), LONGEST_TEXT + 2);
    return [label, xOf(layout, slot)];
  });
  const sides = rows.map((row, slot) => {
    const label = row === null ? "⋮" : cut(table.label(0, row), LONGEST_TEXT);
    return text(label, (gutter + edges[0]) / 2 - 1, yOf(layout, slot), "kz-index");
  });
  const lines = shape("path", { class: "kz-rules", d: rules.join("") });
  return [lines, words(heads, top - 8, "kz-index"), ...sides];
}

/** A marked cell is a part. The others are one line of text for each row. */
function entriesOf(
  moment: Moment,
  table: Table,
  layout: GridLayout,
  read: Cell[],
  changed: Cell[],
) {
  const ground: Shape[] = [];
  const parts: scene.Part[] = [];
  const spoken: string[] = [];
  const has = (all: Cell[], row: number, column: number) =>
    all.some(([r, c]) => (r === row || r < 0) && (c === column || c < 0));
  for (const [rowSlot, row] of layout.rows.entries()) {
    const y = yOf(layout, rowSlot);
    const said: string[] = [];
    const plain: Word[] = [];
    for (const [slot, column] of layout.columns.entries()) {
      const [x, width] = [xOf(layout, slot), layout.edges[slot + 1] - layout.edges[slot]];
      if (row === null || column === null) {
        plain.push([row === null ? "⋮" : "…", x]);
        continue;
      }
      const written = cellText(moment, table.row(row)?.at(column));
      const fitted = cut(written, Math.floor((width - 8) / CHARACTER));
      const marks = { read: has(read, row, column), changed: has(changed, row, column) };
      said.push(written + spokenMarks(marks));
      if (marks.read || marks.changed) {
        const cell = scene.marked(marks, { width, height: ROW }, 0, [text(fitted, 0, 0)]);
        // What changed lies on top.
        parts[marks.changed ? "push" : "unshift"]({ key: `${row},${column}`, x, y, shape: cell });
      } else plain.push([fitted, x]);
    }
    ground.push(words(plain, y));
    if (row !== null) spoken.push(`${t("row", { row: table.label(0, row) })}: ${said.join(", ")}`);
  }
  return { ground, parts, spoken };
}
