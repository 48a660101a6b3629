/** Sizes a row of cells for the whole run, so that they keep their places from step to step. */

import type { Value } from "../protocol.ts";
import type { Timeline } from "../trace/timeline.ts";
import type { Moment } from "./moment.ts";
import { cached, POINTER_LINE, type Point, type Size } from "./scene.ts";
import { cellText, sequenceOf } from "./sequence.ts";
import { CHARACTER } from "./shape.ts";

export const CELL_HEIGHT = 26;
export const INDICES = 13;
const CELL = { narrowest: 21, widest: 34, longestText: 15 };
const MARGIN = 12;
const MOST_LINES = 4;
const SHRUNK = 0.85;
const SAMPLES = 30;

export interface CellsLayout extends Size {
  cellWidth: number;
  characters: number;
  /** Cells in a line, and lines. */
  across: number;
  lines: number;
  lineHeight: number;
  /** Pointers that fit one under another. */
  lanes: number;
  placeOf(slot: number): Point;
}

const extents = cached((_: Timeline, __: number) => ({ length: 0, characters: 0 }));

/** The longest that a sequence and its entries ever get. */
function extentOf(moment: Moment, value: Value): { length: number; characters: number } {
  if (typeof value !== "number") return { length: sequenceOf(moment, value).length, characters: 1 };
  const extent = extents(moment.timeline, value);
  if (extent.characters) return extent;
  extent.characters = 1;
  const versions = moment.timeline.historyOf(value);
  const stride = Math.ceil(versions.length / SAMPLES);
  for (const [index, [step, object]] of versions.entries()) {
    extent.length = Math.max(extent.length, (object?.items.length ?? 0) + (object?.more ?? 0));
    if (index % stride && index < versions.length - 2) continue;
    for (const item of object?.items ?? []) {
      extent.characters = Math.max(extent.characters, cellText(moment, item, step).length);
    }
  }
  return extent;
}

/** `longest` is the longest text among the cells where the work is. */
export function layOutCells(
  moment: Moment,
  value: Value,
  longest: number,
  pointers: number,
  room: Size,
): CellsLayout {
  const { length, characters: usual } = extentOf(moment, value);
  const characters = Math.min(Math.max(usual, longest), CELL.longestText);
  const usable = room.width - 2 * MARGIN;
  const least = Math.max(CELL.narrowest, characters * CHARACTER + 6, `${length}`.length * 6.4 + 4);
  const cellWidth = Math.floor(Math.max(least, Math.min(CELL.widest, usable / length)));
  const whole = length * cellWidth;
  const lanes = Math.min(pointers, room.height > 80 && whole <= usable ? 3 : 2);
  const lineHeight = INDICES + CELL_HEIGHT + 4 + (lanes && 7 + lanes * POINTER_LINE);
  // A row that nearly fits is shrunk; a longer one wraps if there is room.
  const across = Math.max(
    5,
    Math.floor(usable / cellWidth / (whole * SHRUNK <= usable ? SHRUNK : 1)),
  );
  const fitting = Math.min(Math.floor(room.height / lineHeight), MOST_LINES);
  const lines = Math.max(1, Math.min(fitting, Math.ceil(length / across)));
  return {
    cellWidth,
    characters,
    across,
    lines,
    lineHeight,
    lanes,
    width: 2 * MARGIN + Math.max(2, Math.min(length, across)) * cellWidth,
    height: lines * lineHeight,
    placeOf: (slot) => ({
      x: MARGIN + ((slot % across) + 0.5) * cellWidth,
      y: Math.floor(slot / across) * lineHeight + INDICES + CELL_HEIGHT / 2 + 1,
    }),
  };
}
