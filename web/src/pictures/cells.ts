/** A sequence as a row of cells, with its indices above and its pointers below. */

import type { Value } from "../protocol.ts";
import { t } from "./messages.ts";
import { integerOf, type Moment } from "./moment.ts";
import * as scene from "./scene.ts";
import { cellText, hasChanged, type Sequence, sequenceOf, slotsAround } from "./sequence.ts";
import { CHARACTER, cut, type Shape, text, type Word, words } from "./shape.ts";
import { spokenMarks } from "./speech.ts";

const CELL = { height: 26, narrowest: 21, widest: 34, longestText: 15 };
const INDICES = 13;
const MARGIN = 12;
const SAMPLES = 30;

/** The longest that a sequence and its entries get, so that its cells keep their size. */
function extentOf(moment: Moment, value: Value): { length: number; characters: number } {
  if (typeof value !== "number") return { length: sequenceOf(moment, value).length, characters: 1 };
  return measured(moment.timeline, value)(moment);
}

const measured = scene.cached((timeline: Moment["timeline"], number: number) => {
  let extent: { length: number; characters: number } | undefined;
  return (moment: Moment) => {
    if (extent) return extent;
    extent = { length: 0, characters: 1 };
    const versions = timeline.historyOf(number);
    const stride = Math.ceil(versions.length / SAMPLES);
    for (const [index, [step, object]] of versions.entries()) {
      extent.length = Math.max(extent.length, (object?.items.length ?? 0) + (object?.more ?? 0));
      if (index % stride && index < versions.length - 2) continue;
      for (const item of object?.items ?? []) {
        extent.characters = Math.max(extent.characters, cellText(moment, item, step).length);
      }
    }
    return extent;
  };
});

/** `owner` is how the step's reads name it: an object's number, or a string's variable. */
export function drawCells(
  moment: Moment,
  value: Value,
  owner: number | string,
  room: scene.Size,
): scene.Scene {
  const now = sequenceOf(moment, value);
  const earlier =
    typeof owner === "string" ? moment.lookUp(moment.frames[0], owner, moment.step - 1) : value;
  const isNew = typeof value === "number" ? !moment.object(value, moment.step - 1) : !earlier;
  const before = isNew ? now : sequenceOf(moment, earlier ?? undefined, moment.step - 1);
  const pointers = moment.pointersInto(value);
  const pointed = pointers.all.flatMap(({ name, axis, value: at, hasMoved }) => {
    const index = integerOf(at) ?? -2;
    return axis === 0 && index >= -1 && index <= now.length ? [{ name, index, hasMoved }] : [];
  });
  const read = moment.reads.flatMap(([of, key]) =>
    of === owner && typeof key === "number" ? [key] : [],
  );
  const { changed, origins } = differences(moment, now, before, read, owner);

  const extent = extentOf(moment, value);
  const far = [...read, ...changed, ...pointed.map(({ index }) => index)];
  const characters = Math.min(
    Math.max(extent.characters, ...far.map((index) => cellText(moment, now.at(index)).length)),
    CELL.longestText,
  );
  const usable = room.width - 2 * MARGIN;
  const least = Math.max(
    CELL.narrowest,
    characters * CHARACTER + 6,
    String(extent.length).length * 6.4 + 4,
  );
  const width = Math.floor(Math.max(least, Math.min(CELL.widest, usable / extent.length)));
  const lanes = Math.min(
    pointers.most,
    room.height > 80 && extent.length * width <= usable ? 3 : 2,
  );
  const lineHeight = INDICES + CELL.height + 4 + (lanes && 7 + lanes * scene.POINTER_LINE);
  // A row that nearly fits is shrunk; a longer one wraps if there is room.
  const across = Math.max(
    5,
    Math.floor(usable / width / (extent.length * width * 0.85 <= usable ? 0.85 : 1)),
  );
  const lines = Math.max(
    1,
    Math.min(Math.floor(room.height / lineHeight), Math.ceil(extent.length / across), 4),
  );
  const anchors = [
    ...changed.slice(-4),
    ...pointed.map(({ index }) => Math.min(index, now.length - 1)),
    ...read,
  ];
  const slots = slotsAround(
    now.length,
    across * lines,
    anchors,
    (index) => now.at(index) !== undefined,
  );
  if (now.goesOn && slots.at(-1) !== null && slots.length < across * lines) slots.push(null);

  const placeOf = (slot: number) => ({
    x: MARGIN + ((slot % across) + 0.5) * width,
    y: Math.floor(slot / across) * lineHeight + INDICES + CELL.height / 2 + 1,
  });
  const gaps: Shape[] = [];
  const indices = Array.from({ length: lines }, (): Word[] => []);
  const parts: scene.Part[] = [];
  const spoken: string[] = [];
  for (const [slot, index] of slots.entries()) {
    const { x, y } = placeOf(slot);
    if (index === null) {
      gaps.push(text("…", x, y, "kz-faint"));
      spoken.push("…");
      continue;
    }
    const marks = { read: read.includes(index), changed: changed.includes(index) };
    const isOutside = pointers.range && (index < pointers.range[0] || index > pointers.range[1]);
    const written = cellText(moment, now.at(index));
    const content = [text(cut(written, characters), 0, 0)];
    // A marked outline is thick, and must not lie under its neighbour.
    const size = { width: width - (marks.read || marks.changed ? 3 : 0), height: CELL.height };
    const cell = scene.marked(marks, size, 0, content, isOutside ? "kz-outside" : "");
    indices[Math.floor(slot / across)].push([String(index), x]);
    parts.push({ key: `${index}`, x, y, shape: cell, from: origins.get(index)?.toString() });
    spoken.push(`${index}: ${written}${spokenMarks(marks)}`);
  }
  const ground = [
    ...indices.map((row, line) => words(row, line * lineHeight + INDICES - 6, "kz-index")),
    ...gaps,
  ];
  if (!now.length) ground.push(text(t("empty"), MARGIN + 20, placeOf(0).y, "kz-faint"));

  const sceneWidth = 2 * MARGIN + Math.max(2, Math.min(extent.length, across)) * width;
  const taken: { y: number; lane: number; left: number; right: number }[] = [];
  for (const { name, index } of pointed) {
    const slot = slots.indexOf(Math.max(0, Math.min(index, now.length - 1)));
    if (slot < 0 && now.length) continue;
    const { x: middle, y } = placeOf(Math.max(slot, 0));
    const x =
      middle + (index < 0 ? -1 : Number(index === now.length && index > 0)) * (width / 2 + 6);
    const half = scene.pointerWidth(name) / 2;
    let at = Math.max(half, Math.min(x, sceneWidth - half));
    const clash = (lane: number) =>
      taken.find((o) => o.y === y && o.lane === lane && o.left < at + half && at - half < o.right);
    let lane = 0;
    while (lane < lanes - 1 && clash(lane)) lane++;
    for (let other = clash(lane); other; other = clash(lane)) at = other.right + half + 1;
    taken.push({ y, lane, left: at - half, right: at + half });
    const shape = scene.pointer(name, "up", lane, at - x);
    parts.push({ key: `>${name}`, x, y: y + CELL.height / 2 + 3, shape });
    spoken.push(t("points", { name, place: index }));
  }

  const hasShrunk = now.length < before.length;
  const marks = [{ read: read.length > 0, changed: changed.length > 0 || hasShrunk || isNew }];
  return {
    width: sceneWidth,
    height: lines * lineHeight,
    ground,
    parts,
    activity: scene.activityOf(
      marks,
      pointed.some(({ hasMoved }) => hasMoved),
    ),
    spoken: spoken.join("; ") || t("empty"),
    leftOut: now.length - slots.filter((slot) => slot !== null).length,
  };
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
  let changed = known.filter((index) => hasChanged(moment, now, before, index));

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
  changed = changed.sort((a, b) => a - b);
  return { changed, origins };
}
