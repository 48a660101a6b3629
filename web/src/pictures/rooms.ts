/** Shares out the pane. The shares follow the whole trace, so that pictures keep their size. */

import type { Pictures } from "../protocol.ts";
import type { Size } from "./scene.ts";
import type { Kind } from "./subjects.ts";

/** A picture's name, and the least that a row of cells takes below it. */
const HEAD = 19;
const ROW = 62;
const LEAST_FIGURE = 116;
const TWO_COLUMNS_FROM = 560;

export interface Rooms {
  hasColumns: boolean;
  of(kind: Kind): Size;
}

export function roomsIn(
  { width, height }: Size,
  { rows, figures, calls, families }: Pictures,
  shown: number,
): Rooms {
  const hasCalls = Object.keys(calls).length > 0;
  const chains = families.filter(({ picture }) => picture === "chain").length;
  const lines = Math.max(0, rows - 2 * chains);
  const tall = figures + Number(hasCalls);
  const hasColumns = width >= TWO_COLUMNS_FROM && tall > 0 && tall + rows > 1;
  const of = (kind: Kind): Size => {
    const isRow = kind === "cells" || kind === "chain";
    if (hasColumns) {
      const share =
        kind === "cells"
          ? figures > 1 || (figures && hasCalls)
            ? ROW + HEAD
            : height / rows
          : height;
      return { width: width / 2 - 6, height: Math.max(share - HEAD, ROW) };
    }
    if (kind === "chain")
      return {
        width,
        height: Math.max(LEAST_FIGURE, (height - lines * (ROW + HEAD)) / chains - HEAD),
      };
    if (isRow)
      return { width, height: tall ? ROW : Math.max(ROW, height / Math.max(1, shown) - HEAD) };
    // The calls wait below any other figure, since the variables tell of them too.
    const left = (height - Math.min(rows, 1) * (ROW + HEAD)) / Math.max(1, figures);
    return { width, height: Math.min(height - HEAD, Math.max(LEAST_FIGURE, left - HEAD)) };
  };
  return { hasColumns, of };
}
