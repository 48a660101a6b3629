/** Nodes that each point to the next, as boxes and arrows in a line. */

import type { Family } from "../protocol.ts";
import { type Era, rootsOf } from "./eras.ts";
import type { Moment } from "./moment.ts";
import * as scene from "./scene.ts";
import { CHARACTER, path, type Shape, shape, text } from "./shape.ts";
import { eraAt, longestLabel, nodesAt, summaryOf } from "./structure.ts";

const BOX = { height: 26, link: 13, gap: 21 };
const LINE = 70;
const TOP = 20 + 2 * scene.POINTER_LINE + 4;
const BOTTOM = 34;
const MARGIN = 26;

/** Each chain has a line. One that joins another ends just before the node that it joins. */
const placesOf = scene.cached(({ forest }: Era, _: null) => {
  const places = new Map<number, { column: number; line: number }>();
  let [line, spare] = [-1, -1];
  for (const root of rootsOf(forest)) {
    const run = new Set<number>();
    let next: number | null | undefined = root;
    for (; next != null && !places.has(next) && !run.has(next); next = forest.get(next)?.[0])
      run.add(next);
    const joined = places.get(next ?? 0);
    // Nodes that stand alone share a line.
    const isAlone = run.size === 1 && !joined;
    if (!isAlone || spare < 0) line++;
    const first = joined ? Math.max(0, joined.column - run.size + 0.5) : isAlone ? spare + 1 : 0;
    spare = isAlone ? first : -1;
    for (const [index, node] of [...run].entries())
      places.set(node, { column: first + index, line });
  }
  const columns = Math.max(1, ...[...places.values()].map(({ column }) => column + 1));
  return { places, columns, lines: line + 1 };
});

export function drawChain(moment: Moment, family: Family): scene.Scene {
  const nodes = nodesAt(moment, family);
  const { places, columns, lines } = placesOf(eraAt(moment, family), null);
  const width = Math.max(24, Math.ceil(longestLabel(moment, family) * CHARACTER + 8)) + BOX.link;
  const size = { width, height: BOX.height };
  const placeOf = (number: number | null | undefined) => {
    const place = nodes.has(number ?? 0) ? places.get(number ?? 0) : undefined;
    return (
      place && {
        x: MARGIN + width / 2 + place.column * (width + BOX.gap),
        y: TOP + place.line * LINE,
      }
    );
  };
  const ground: Shape[] = [];
  const parts: scene.Part[] = [];
  const pointers: scene.Part[] = [];
  const taken: (scene.Point & { lane: number; half: number })[] = [];
  for (const node of nodes.values()) {
    const at = placeOf(node.number);
    if (!at) continue;
    const [link] = node.links;
    const [to, back] = [placeOf(link?.target), placeOf(node.back?.target)];
    const apart = family.back ? 5 : 0;
    if (to) ground.push(scene.edge(arrow(at, to, width, -apart), link));
    if (back) ground.push(scene.edge(arrow(at, back, width, apart), node.back ?? {}, "kz-back"));
    // The link's own compartment is on the side where its arrow leaves; a slash is None.
    const side =
      to && to.y === at.y && at.x > to.x && at.x - to.x < 1.5 * (width + BOX.gap) ? -1 : 1;
    const [inner, outer, half] = [
      side * (width / 2 - BOX.link),
      (side * width) / 2,
      BOX.height / 2,
    ];
    const slash = link && !to ? path`M${inner} ${half}L${outer} ${-half}` : "";
    const content = [
      text(node.label, (-side * BOX.link) / 2, 0),
      shape("path", { d: path`M${inner} ${-half}V${half}` + slash }),
      !!node.details && text(node.details, 0, half + 8, "kz-index"),
    ];
    const drawn = scene.marked(node, size, 3, content, node.isOnPath ? "kz-on-path" : "");
    parts.push({ key: `${node.number}`, ...at, shape: drawn, isItem: true });
    for (const name of node.pointers) {
      const reach = scene.pointerWidth(name) / 2;
      let lane = 0;
      while (
        taken.some((o) => o.y === at.y && o.lane === lane && Math.abs(o.x - at.x) < o.half + reach)
      )
        lane++;
      taken.push({ ...at, lane, half: reach });
      // There is room for two names above a node. More go below it.
      const isAbove = lane < 2;
      const y = at.y + (isAbove ? -half - 2 : half + 2);
      const label = scene.pointer(
        name,
        isAbove ? "down" : "up",
        isAbove ? lane : lane - 2,
        Math.max(0, reach - at.x),
      );
      pointers.push({ key: `>${name}`, x: at.x, y, shape: label });
    }
  }
  const { busiest, ...summary } = summaryOf(moment, nodes);
  return {
    width: 2 * MARGIN + columns * (width + BOX.gap) - BOX.gap,
    height: TOP + (lines - 1) * LINE + BOX.height / 2 + BOTTOM,
    ground,
    parts: [...parts, ...pointers],
    focus: placeOf(busiest),
    ...summary,
  };
}

/** Straight to a neighbour or to another line; in an arc below, past other nodes or to itself. */
function arrow(from: scene.Point, to: scene.Point, width: number, lift: number): string {
  const [dx, half] = [to.x - from.x, BOX.height / 2];
  const side = Math.sign(dx) || 1;
  if (from.y !== to.y) {
    const down = Math.sign(to.y - from.y);
    const start = { x: from.x + side * (width / 2 - 6) + lift, y: from.y + down * half };
    return scene.line(
      start,
      { x: to.x - (side * width) / 4 + lift, y: to.y - down * (half + 1) },
      undefined,
      true,
    );
  }
  if (dx && Math.abs(dx) < 1.5 * (width + BOX.gap)) {
    const y = from.y + lift;
    return scene.line(
      { x: from.x + (side * width) / 2, y },
      { x: to.x - side * (width / 2 + 1), y },
      undefined,
      true,
    );
  }
  const start = { x: from.x + width / 2 - 6, y: from.y + half };
  const end = { x: to.x - (dx < 0 ? 0 : width / 4), y: to.y + half + 1 };
  const depth = Math.min(56, 30 + Math.abs(dx) / 9) + lift * 2;
  return scene.line(start, end, { x: (start.x + end.x) / 2, y: from.y + half + depth }, true);
}
