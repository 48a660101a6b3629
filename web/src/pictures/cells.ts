/** A sequence as a row of cells, with its indices above and its pointers below. */

import type { Value } from "../protocol.ts";
import { CELL_HEIGHT, type CellsLayout, INDICES, layOutCells } from "./cells-layout.ts";
import { t } from "./messages.ts";
import { integerOf, type Moment } from "./moment.ts";
import * as scene from "./scene.ts";
import { cellText, hasChanged, type Sequence, sequenceOf, slotsAround } from "./sequence.ts";
import { cut, path, type Shape, text, type Word, words } from "./shape.ts";
import { spokenMarks } from "./speech.ts";

/** `owner` is how the step's reads name it: an object's number, or a string's variable. */
export function drawCells(
  moment: Moment,
  value: Value,
  owner: number | string,
  room: scene.Size,
): scene.Scene {
  const { step } = moment;
  const now = sequenceOf(moment, value);
  const earlier =
    typeof owner === "string" ? moment.lookUp(moment.frames[0], owner, step - 1) : value;
  const isNew = typeof value === "number" ? !moment.object(value, step - 1) : !earlier;
  const before = isNew ? now : sequenceOf(moment, earlier ?? undefined, step - 1);
  const { all, most, range } = moment.pointersInto(value);
  const pointed = all.flatMap(({ name, axis, value: at, hasMoved }) => {
    const index = integerOf(at) ?? -2;
    return axis === 0 && index >= -1 && index <= now.length ? [{ name, index, hasMoved }] : [];
  });
  const read = moment.reads.flatMap(([of, key]) =>
    of === owner && typeof key === "number" ? [key] : [],
  );
  const { changed, origins } = differences(moment, now, before, read, owner);

  const anchors = [
    ...changed.slice(-4),
    ...pointed.map(({ index }) => Math.min(index, now.length - 1)),
    ...read,
  ];
  if (!anchors.length && typeof value === "number") anchors.push(lastWorkIn(moment, value));
  const longest = Math.max(0, ...anchors.map((index) => cellText(moment, now.at(index)).length));
  const layout = layOutCells(moment, value, longest, most, room);
  const capacity = layout.across * layout.lines;
  const slots = slotsAround(now.length, capacity, anchors, (index) => now.at(index) !== undefined);
  if (now.goesOn && slots.at(-1) !== null && slots.length < capacity) slots.push(null);

  const gaps: Shape[] = [];
  const bars: scene.Part[] = [];
  const indices = Array.from({ length: layout.lines }, (): Word[] => []);
  const parts: scene.Part[] = [];
  const spoken: string[] = [];
  for (const [slot, index] of slots.entries()) {
    const { x, y } = layout.placeOf(slot);
    if (index === null) {
      gaps.push(text("…", x, y, "kz-faint"));
      spoken.push("…");
      continue;
    }
    const marks = { read: read.includes(index), changed: changed.includes(index) };
    const written = cellText(moment, now.at(index));
    // A marked outline is thick, and must not lie under its neighbour.
    const width = layout.cellWidth - (marks.read || marks.changed ? 3 : 0);
    const style = range && (index < range[0] || index > range[1]) ? "kz-outside" : "";
    const content = [text(cut(written, layout.characters), 0, 0)];
    const cell = scene.marked(marks, { width, height: CELL_HEIGHT }, 0, content, style);
    indices[Math.floor(slot / layout.across)].push([String(index), x]);
    parts.push({ key: `${index}`, x, y, shape: cell, from: origins.get(index)?.toString() });
    spoken.push(`${index}: ${written}${spokenMarks(marks)}`);
  }
  if (now.length < before.length && typeof value === "number") {
    // A bar where entries were taken out.
    const from = Math.min(lastWorkIn(moment, value), now.length);
    const isEnd = !origins.size && !changed.length;
    const { x, y } = layout.placeOf(Math.max(0, slots.indexOf(isEnd ? now.length - 1 : from)));
    const side = x + ((isEnd && now.length ? 1 : -1) * layout.cellWidth) / 2;
    const bar = scene.edge(path`M0 ${-CELL_HEIGHT / 2 - 3}v${CELL_HEIGHT + 6}`, { changed: true });
    bars.push({ key: `taken ${step}`, x: side, y, shape: bar });
  }
  if (!now.length) gaps.push(text(t("empty"), 36, layout.placeOf(0).y, "kz-faint"));
  spoken.push(...pointed.map(({ name, index }) => t("points", { name, place: index })));

  const isChanged = changed.length > 0 || now.length < before.length || isNew;
  const hasMoved = pointed.some((each) => each.hasMoved);
  const top = (line: number) => line * layout.lineHeight + INDICES - 6;
  return {
    width: layout.width,
    height: layout.height,
    ground: [...indices.map((row, line) => words(row, top(line), "kz-index")), ...gaps],
    parts: [...parts, ...bars, ...pointerParts(pointed, slots, now.length, layout)],
    activity: scene.activityOf([{ read: read.length > 0, changed: isChanged }], hasMoved),
    spoken: spoken.join("; ") || t("empty"),
    leftOut: now.length - parts.length,
  };
}

/** Names that would overlap go one under another, and when the lanes are full, side by side. */
function pointerParts(
  pointed: { name: string; index: number }[],
  slots: (number | null)[],
  length: number,
  layout: CellsLayout,
): scene.Part[] {
  const taken: { y: number; lane: number; left: number; right: number }[] = [];
  return pointed.flatMap(({ name, index }) => {
    const nearest = Math.max(0, Math.min(index, length - 1));
    if (length && !slots.includes(nearest)) return [];
    const { x: middle, y } = layout.placeOf(Math.max(slots.indexOf(nearest), 0));
    // One step before the first cell or past the last is a place too.
    const x = middle + (index - nearest) * (layout.cellWidth / 2 + 6);
    const half = scene.pointerWidth(name) / 2;
    let at = Math.max(half, Math.min(x, layout.width - half));
    const clash = (lane: number) =>
      taken.find((o) => o.y === y && o.lane === lane && o.left < at + half && at - half < o.right);
    let lane = 0;
    while (lane < layout.lanes - 1 && clash(lane)) lane++;
    for (let other = clash(lane); other; other = clash(lane)) at = other.right + half + 1;
    taken.push({ y, lane, left: at - half, right: at + half });
    const shape = scene.pointer(name, "up", lane, at - x);
    return [{ key: `>${name}`, x, y: y + CELL_HEIGHT / 2 + 3, shape }];
  });
}

/** Where a list last changed, so that a long stack does not jump to its start between pushes. */
function lastWorkIn(moment: Moment, number: number): number {
  const far = moment.timeline.farIndicesOf(number, moment.step).at(-1);
  const step = moment.timeline.lastChangeOf(number, moment.step);
  const [now, before] = [step, step - 1].map((at) => moment.object(number, at)?.items);
  if (far !== undefined || !now || !before) return far ?? 0;
  const first = now.findIndex((item, index) => String(item) !== String(before[index]));
  return first < 0 ? now.length - 1 : first;
}

/** The cells that changed, and for each value that only moved, the cell that it came from. */
function differences(
  moment: Moment,
  now: Sequence,
  before: Sequence,
  read: number[],
  owner: number | string,
): { changed: number[]; origins: Map<number, number> } {
  const origins = new Map<number, number>();
  const old = (index: number) => moment.text(before.at(index), moment.step - 1);
  const first = typeof owner === "number" ? (moment.object(owner)?.items.length ?? 0) : now.length;
  const far = (moment.timeline.steps[moment.step].far ?? []).flatMap(([number, start, entries]) =>
    number === owner ? (entries ?? []).map((_, n) => start + n) : [],
  );
  const known = [...new Set([...Array(first).keys(), ...far])];
  const changed = known.filter((index) => hasChanged(moment, now, before, index));

  // Taking an entry out or putting one in moves the rest along, and changes none of them.
  const shift = before.length - now.length;
  const moved = shift < 0 ? changed.slice(1) : changed;
  if (
    Math.abs(shift) === 1 &&
    moved.every((i) => [moment.text(now.at(i)), ""].includes(old(i + shift)))
  ) {
    for (const index of moved) origins.set(index, index + shift);
    return { changed: changed.slice(0, changed.length - moved.length), origins };
  }
  const sources = new Set([...changed, ...read]);
  for (const index of changed) {
    const source = [...sources].find((from) => old(from) === moment.text(now.at(index)));
    if (source === undefined) continue;
    origins.set(index, source);
    sources.delete(source);
  }
  return { changed, origins };
}
