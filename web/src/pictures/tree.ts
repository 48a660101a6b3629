/** Nodes with several links, or with a list of children, as a tree. */

import type { Family } from "../protocol.ts";
import { type Era, rootsOf } from "./eras.ts";
import { type Moment, unquoted } from "./moment.ts";
import * as scene from "./scene.ts";
import { CHARACTER, cut, type Shape, SMALL_CHARACTER, text } from "./shape.ts";
import { eraAt, longestLabel, nodesAt, summaryOf } from "./structure.ts";
import { tidy } from "./tidy.ts";

const NODE_HEIGHT = 26;
const LEVEL = { least: 36, most: 50 };
const MARGIN = { side: 44, top: 14, bottom: 14 };

const layoutOf = scene.cached(({ forest }: Era, spacing: string) => {
  const [pitch, isBinary] = JSON.parse(spacing) as [number, boolean];
  const roots = rootsOf(forest);
  // A node that two others point to stands under the first.
  const placed = new Set<number | null>(roots);
  const childrenOf = (node: number) => {
    const own = (forest.get(node) ?? []).map((to) => {
      const isFirst = !placed.has(to);
      placed.add(to);
      return isFirst ? to : null;
    });
    return isBinary && own.some((to) => to !== null) ? own : own.filter((to) => to !== null);
  };
  return tidy(roots, childrenOf, () => pitch);
});

export function drawTree(moment: Moment, family: Family, room: scene.Size): scene.Scene {
  const nodes = nodesAt(moment, family);
  const characters = longestLabel(moment, family);
  const size = {
    width: Math.max(NODE_HEIGHT, Math.ceil(characters * CHARACTER + 10)),
    height: NODE_HEIGHT,
  };
  const era = eraAt(moment, family);
  const gap = (family.labels.length > 1 ? 14 : 0) + (era.forest.size > 15 ? 6 : 18);
  const layout = layoutOf(era, JSON.stringify([size.width + gap, !family.lists.length]));
  const spare = room.height - MARGIN.top - MARGIN.bottom - NODE_HEIGHT;
  const level = Math.max(LEVEL.least, Math.min(LEVEL.most, spare / Math.max(1, layout.height - 1)));
  const placeOf = (number: number | null | undefined) => {
    const place = nodes.has(number ?? 0) ? layout.places.get(number ?? 0) : undefined;
    return place && { x: MARGIN.side + place.x, y: MARGIN.top + NODE_HEIGHT / 2 + place.y * level };
  };
  const width = layout.width + 2 * MARGIN.side;
  const ground: Shape[] = [];
  const parts: scene.Part[] = [];
  const pointers: scene.Part[] = [];
  const places = [...nodes.keys()].flatMap((number) => placeOf(number) ?? []);
  for (const node of nodes.values()) {
    const at = placeOf(node.number);
    if (!at) continue;
    for (const link of node.links) {
      const to = placeOf(link.target);
      if (!to) continue;
      ground.push(scene.edge(branch(at, to, size, level), link));
      const key = cut(unquoted(moment.text(link.key)), 6);
      const [x, y] = [(at.x + to.x) / 2 + (to.x < at.x ? -7 : 7), (at.y + to.y) / 2];
      if (key) ground.push(text(key, x, y, "kz-weight"));
    }
    // A link to the parent says nothing new, unless it has just changed or is not yet right.
    const parent = placeOf(node.back?.target);
    const isMirrored = nodes
      .get(node.back?.target ?? 0)
      ?.links.some(({ target }) => target === node.number);
    if (parent && node.back && (node.back.changed || node.back.read || !isMirrored)) {
      ground.push(scene.edge(branch(at, parent, size, level), node.back, "kz-back"));
    }
    const detail = node.details.length * SMALL_CHARACTER * 0.45;
    const content = [
      text(node.label, 0, 0),
      !!node.details && text(node.details, size.width / 2 + detail, 11, "kz-index"),
    ];
    const drawn = scene.marked(
      node,
      size,
      NODE_HEIGHT / 2,
      content,
      node.isOnPath ? "kz-on-path" : "",
    );
    parts.push({ key: `${node.number}`, ...at, shape: drawn, isItem: true });

    // Names stand on the side that has more room.
    const beside = places.filter(({ y }) => y === at.y).map(({ x }) => x - at.x);
    const left = Math.min(at.x + size.width / 2, ...beside.filter((dx) => dx < 0).map(Math.abs));
    const right = Math.min(width - at.x + size.width / 2, ...beside.filter((dx) => dx > 0));
    const sides = left >= right ? [-1, 1] : [1, -1];
    for (const [index, name] of node.pointers.entries()) {
      const reach = scene.pointerWidth(name) + 8;
      if (Math.max(left, right) - size.width < reach && at.y > level) {
        // Hemmed in by its neighbours.
        const shape = scene.pointer(name, "down", index);
        pointers.push({ key: `>${name}`, x: at.x, y: at.y - NODE_HEIGHT / 2 - 1, shape });
        continue;
      }
      const fits = Math.min(left, right) - size.width > reach;
      const [side, lane] = fits ? [sides[index % 2], index >> 1] : [sides[0], index];
      const shape = scene.pointer(name, side < 0 ? "right" : "left", lane);
      pointers.push({ key: `>${name}`, x: at.x + side * (size.width / 2 + 2), y: at.y - 2, shape });
    }
  }
  const { busiest, ...summary } = summaryOf(moment, nodes);
  const height = MARGIN.top + MARGIN.bottom + NODE_HEIGHT + (layout.height - 1) * level;
  return {
    width,
    height,
    ground,
    parts: [...parts, ...pointers],
    focus: placeOf(busiest),
    ...summary,
  };
}

/** A plain line down to a child. Any other link is a bent arrow, as in the middle of a rotation. */
function branch(from: scene.Point, to: scene.Point, size: scene.Size, level: number): string {
  if (from.x === to.x && from.y === to.y) return scene.loop(from, size.height / 2);
  if (Math.abs(to.y - from.y - level) < 1) {
    return scene.line(scene.rim(from, to, size), scene.rim(to, from, size));
  }
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const bulge = (22 + length / 8) / length;
  const bend = {
    x: (from.x + to.x) / 2 - (to.y - from.y) * bulge,
    y: (from.y + to.y) / 2 + (to.x - from.x) * bulge,
  };
  return scene.line(scene.rim(from, bend, size), scene.rim(to, bend, size), bend, true);
}
