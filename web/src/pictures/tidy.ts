import { hierarchy, tree } from "d3-hierarchy";
import type { Point, Size } from "./scene.ts";

export interface Tidy<Item> extends Size {
  /** Each item's middle, from the left edge, and its depth. */
  places: Map<Item, Point>;
}

/** Lays out trees side by side. A null child keeps the place of one that is missing. */
export function tidy<Item>(
  roots: Item[],
  childrenOf: (item: Item) => (Item | null)[],
  widthOf: (item: Item | null) => number,
): Tidy<Item> {
  type Entry = { item: Item | null };
  const top: Entry = { item: null };
  const below = (entry: Entry) =>
    entry === top ? roots : entry.item === null ? [] : childrenOf(entry.item);
  const laidOut = tree<Entry>()
    .nodeSize([1, 1])
    .separation(
      (a, b) => (widthOf(a.data.item) + widthOf(b.data.item)) / 2 + (a.parent === b.parent ? 0 : 4),
    )(hierarchy(top, (entry) => below(entry).map((item) => ({ item }))));
  const nodes = laidOut.descendants().filter(({ data }) => data.item !== null);
  let [left, right, height] = [Infinity, -Infinity, 0];
  for (const { x, depth, data } of nodes) {
    left = Math.min(left, x - widthOf(data.item) / 2);
    right = Math.max(right, x + widthOf(data.item) / 2);
    height = Math.max(height, depth);
  }
  const places = new Map(
    nodes.map(({ x, depth, data }) => [data.item as Item, { x: x - left, y: depth - 1 }]),
  );
  return { places, width: Math.max(0, right - left), height };
}
