/** Lists the pictures of one step. */

import type { Frame } from "../trace/timeline.ts";
import { drawCells } from "./cells.ts";
import type { Kinds } from "./kinds.ts";
import { t } from "./messages.ts";
import type { Moment } from "./moment.ts";
import { cached, type Scene, type Size } from "./scene.ts";

export type Kind = "own" | "tree" | "graph" | "grid" | "chain" | "cells" | "calls";

export interface Subject {
  kind: Kind;
  /** The same from step to step. */
  key: string;
  title: string;
  /** The objects that it shows, which the variables then need not write out. */
  objects: number[];
  /** Missing for the author's own drawing. */
  draw?: (room: Size) => Scene;
}

const MOST = { cells: 4, grids: 3, graphs: 2 };

const setOf = cached((numbers: number[], _: null) => new Set(numbers));

export function subjectsOf(moment: Moment, { families, graphs, grids, calls }: Kinds): Subject[] {
  const { plan, timeline, step } = moment;
  /** The module's and then the running frame's. A waiting frame's only if the running one has none. */
  const named = (numbers: number[], most: number) => {
    const all = [...moment.holders].filter(
      ([number]) => setOf(numbers, null).has(number) && moment.object(number),
    );
    const holds = (frame: Frame) =>
      all.filter(([, holders]) => holders.some((each) => each.frame === frame));
    const own =
      moment.frames
        .filter(({ caller }) => caller)
        .map(holds)
        .find(({ length }) => length) ?? [];
    const module = holds(timeline.frames.get(0) as Frame);
    const kept = new Set([...new Set([...own, ...module])].slice(0, most));
    return [...new Set([...module, ...own])]
      .filter((each) => kept.has(each))
      .map(([number]) => number);
  };
  const whole = (kind: Kind, number: number, draw: Subject["draw"]): Subject => {
    return {
      kind,
      key: `${number}`,
      title: moment.namesOf(number).join(" = "),
      objects: [number],
      draw,
    };
  };
  const subjects: Subject[] = [];
  if (timeline.drawings.at(step))
    subjects.push({ kind: "own", key: "own", title: t("own"), objects: [] });
  if (families) {
    const { drawChain, drawTree, eraAt } = families;
    for (const [index, family] of plan.families.entries()) {
      const objects = [...eraAt(moment, family).forest.keys()].filter((node) =>
        moment.object(node),
      );
      if (!objects.length) continue;
      const { kind, type } = moment.object(objects[0]) ?? {};
      const title = t(family.picture) + (kind === "object" ? `: ${type}` : "");
      const draw = (room: Size) =>
        family.picture === "tree" ? drawTree(moment, family, room) : drawChain(moment, family);
      subjects.push({ kind: family.picture, key: `family ${index}`, title, objects, draw });
    }
  }
  if (graphs) {
    for (const graph of plan.graphs
      .filter(({ object }) => moment.holders.has(object))
      .slice(0, MOST.graphs)) {
      subjects.push(whole("graph", graph.object, (room) => graphs.drawGraph(moment, graph, room)));
    }
  }
  if (grids) {
    for (const number of named(plan.grids, MOST.grids)) {
      subjects.push(whole("grid", number, (room) => grids.drawGrid(moment, number, room)));
    }
  }
  const [frame] = moment.frames;
  const strings = frame && Object.hasOwn(plan.strings, frame.name) ? plan.strings[frame.name] : [];
  for (const name of strings.slice(0, MOST.cells)) {
    const value = moment.lookUp(frame, name);
    if (!Array.isArray(value) || value[0] !== "string") continue;
    const draw = (room: Size) => drawCells(moment, value, name, room);
    subjects.push({ kind: "cells", key: `string ${name}`, title: name, objects: [], draw });
  }
  for (const number of named(plan.cells, MOST.cells)) {
    subjects.push(whole("cells", number, (room) => drawCells(moment, number, number, room)));
  }
  const root = calls?.recursionAt(moment);
  if (calls && root) {
    const title = t("calls_of", { name: root.frame.name });
    subjects.push({
      kind: "calls",
      key: "calls",
      title,
      objects: [],
      draw: (room) => calls.drawCalls(moment, root, room),
    });
  }
  return subjects;
}
