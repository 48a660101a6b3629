/** A dict of neighbours as nodes and edges. It is laid out once, with all that it ever holds. */

import type { Graph, HeapObject, Value } from "../protocol.ts";
import { layOutGraph } from "./graph-layout.ts";
import { t } from "./messages.ts";
import { type Moment, unquoted } from "./moment.ts";
import * as scene from "./scene.ts";
import { cellText } from "./sequence.ts";
import { CHARACTER, cut, type Shape, text } from "./shape.ts";
import { spokenMarks } from "./speech.ts";

const NODE_HEIGHT = 26;
const LONGEST_LABEL = 10;
const MARGIN = { side: 16, top: 22, bottom: 10 };

interface Edge extends scene.Marks {
  from: string;
  to: string;
  weight: string;
}

const layoutOf = scene.cached((graph: Graph, _: null) => {
  const longest = Math.min(
    LONGEST_LABEL,
    Math.max(...graph.nodes.map((node) => unquoted(node).length)),
  );
  const size = {
    width: Math.max(NODE_HEIGHT, Math.ceil(longest * CHARACTER + 10)),
    height: NODE_HEIGHT,
  };
  return { size, ...layOutGraph(graph, size, { width: 34, height: 34 }) };
});

export function drawGraph(moment: Moment, graph: Graph, room: scene.Size): scene.Scene {
  const { size, places, middles, ...extent } = layoutOf(graph, null);
  // Edges take up whatever width is to spare.
  const spare = room.width - size.width - 2 * MARGIN.side;
  const stretch = Math.max(1, Math.min(1.7, spare / (extent.width || 1)));
  const moved = ({ x, y }: scene.Point) => ({
    x: MARGIN.side + size.width / 2 + x * stretch,
    y: MARGIN.top + NODE_HEIGHT / 2 + y,
  });
  const indexOf = (node: string) => graph.nodes.indexOf(node);
  const now = contentsOf(moment, graph, moment.step);
  const isTouched = moment.timeline.touchedAt(moment.step).length > 0;
  const isNew = !moment.object(graph.object, moment.step - 1);
  const before = isTouched && !isNew ? contentsOf(moment, graph, moment.step - 1) : now;

  const ground: Shape[] = [];
  const weights: Shape[] = [];
  const all: scene.Marks[] = [{ changed: isNew || now.edges.size < before.edges.size }];
  const spoken = new Map([...now.nodes].map((node) => [node, [] as string[]]));
  for (const [key, edge] of now.edges) {
    const [from, to] = [indexOf(edge.from), indexOf(edge.to)];
    if (from < 0 || to < 0) continue;
    const twinKey = `${edge.to}\n${edge.from}`;
    const twin = graph.directed || from === to ? undefined : now.edges.get(twinKey);
    const isOneLine = twin?.weight === edge.weight;
    const marks = {
      read: edge.read || (isOneLine && twin.read),
      changed:
        before.edges.get(key)?.weight !== edge.weight || (isOneLine && !before.edges.has(twinKey)),
    };
    spoken.get(edge.from)?.push(`${unquoted(edge.to)} ${edge.weight}`.trim() + spokenMarks(marks));
    if (isOneLine && from > to) continue;
    all.push(marks);
    const [start, end] = [moved(places[from]), moved(places[to])];
    const through =
      middles.get(`${from},${to}`) ?? (graph.directed ? undefined : middles.get(`${to},${from}`));
    const straight = { x: (start.x + end.x) / 2, y: (start.y + end.y) / 2 };
    const middle = through ? moved(through) : { ...straight };
    if (twin && !isOneLine) middle.y += from < to ? -8 : 8;
    const bend = { x: 2 * middle.x - straight.x, y: 2 * middle.y - straight.y };
    const d =
      from === to
        ? scene.loop(start, NODE_HEIGHT / 2)
        : scene.line(scene.rim(start, bend, size), scene.rim(end, bend, size), bend, !isOneLine);
    ground.push(scene.edge(d, marks));
    const label = from === to ? { x: start.x + 28, y: start.y - 22 } : middle;
    if (edge.weight) weights.push(text(cut(edge.weight, 6), label.x, label.y, "kz-weight"));
  }

  const marks = companion(moment, graph.marks);
  const values = companion(moment, graph.values);
  const pointed = pointersOf(moment, graph, now.nodes);
  const parts: scene.Part[] = [];
  const said: string[] = [];
  let focus: { at: scene.Point; activity: number } | undefined;
  for (const node of now.nodes) {
    if (indexOf(node) < 0) continue;
    const at = moved(places[indexOf(node)]);
    const isMarked = (entries?: Map<string, string>) =>
      entries?.has(node) && entries.get(node) !== "False";
    const value = values?.now.get(node);
    const own = {
      read: moment.reads.some(([owner, key]) => owner === graph.object && key === node),
      changed:
        !before.nodes.has(node) ||
        isMarked(marks?.now) !== isMarked(marks?.before) ||
        value !== values?.before.get(node),
    };
    const content = [
      text(cut(unquoted(node), LONGEST_LABEL), 0, 0),
      !!value &&
        text(
          value === "inf" ? "∞" : cut(value, 7),
          size.width / 2 + value.length * 2,
          NODE_HEIGHT / 2 + 3,
          "kz-weight kz-measure",
        ),
    ];
    const shape = scene.marked(
      own,
      size,
      NODE_HEIGHT / 2,
      content,
      isMarked(marks?.now) ? "kz-filled" : "",
    );
    parts.push({ key: node, ...at, shape, isItem: true });
    all.push(own);
    const here = pointed.filter((each) => each.node === node);
    const activity =
      scene.activityOf(
        [own],
        here.some(({ hasMoved }) => hasMoved),
      ) +
      here.length / 10;
    if (!focus || activity > focus.activity) focus = { at, activity };
    const notes = [isMarked(marks?.now) && marks?.name, value && `${values?.name} ${value}`].filter(
      Boolean,
    );
    const neighbours = spoken.get(node)?.join(", ");
    said.push(
      [unquoted(node) + spokenMarks(own), ...notes].join(", ") +
        (neighbours ? ` → ${neighbours}` : ""),
    );
  }

  const width = extent.width * stretch + size.width + 2 * MARGIN.side;
  for (const node of new Set(pointed.map((each) => each.node))) {
    const at = moved(places[indexOf(node)]);
    const names = pointed.filter((each) => each.node === node).map(({ name }) => name);
    const total = names.reduce((sum, name) => sum + scene.pointerWidth(name) + 3, 0);
    let left = Math.max(0, Math.min(at.x - total / 2, width - total));
    for (const name of names) {
      const reach = scene.pointerWidth(name) + 3;
      const shape = scene.pointer(name, "down", 0, left + reach / 2 - at.x);
      parts.push({ key: `>${name}`, x: at.x, y: at.y - NODE_HEIGHT / 2 - 2, shape });
      said.push(t("points", { name, place: unquoted(node) }));
      left += reach;
    }
  }
  const legend = [
    marks && t("filled", { name: marks.name }),
    values && t("below", { name: values.name }),
  ].filter(Boolean);
  return {
    width,
    height: extent.height + NODE_HEIGHT + MARGIN.top + MARGIN.bottom,
    ground: [...ground, ...weights],
    parts,
    focus: focus?.at,
    activity: scene.activityOf(
      all,
      pointed.some(({ hasMoved }) => hasMoved),
    ),
    spoken: said.join("; ") || t("empty"),
    remark: legend.join(" · "),
    leftOut: moment.object(graph.object)?.more,
  };
}

function pairsOf(object: HeapObject | null): [Value, Value | undefined][] {
  const width = object?.kind === "dict" ? 2 : 1;
  const items = object?.items ?? [];
  return items.flatMap((item, index) =>
    index % width ? [] : [[item, width === 2 ? items[index + 1] : undefined]],
  );
}

function contentsOf(moment: Moment, graph: Graph, step: number) {
  const nodes = new Set<string>();
  const edges = new Map<string, Edge>();
  for (const [key, list] of pairsOf(moment.object(graph.object, step))) {
    const from = moment.text(key, step);
    nodes.add(from);
    for (const [place, [first, second]] of pairsOf(moment.object(list, step)).entries()) {
      const pair = moment.object(first, step)?.items ?? [];
      const [neighbour, weight] =
        graph.position === undefined
          ? [first, second]
          : [pair[graph.position], pair[1 - graph.position]];
      const to = moment.text(neighbour, step);
      const read = moment.reads.some(
        ([owner, at]) => owner === list && (at === place || at === to),
      );
      // Weights may be kept as {"weight": 3}.
      const inner = moment.object(weight, step);
      const written = cellText(moment, inner ? inner.items[1] : weight, step);
      edges.set(`${from}\n${to}`, { from, to, weight: written, read });
    }
  }
  for (const { to } of edges.values()) nodes.add(to);
  return { nodes, edges };
}

/** The first of these sets or dicts that a variable holds now, with its entries by node. */
function companion(moment: Moment, numbers: number[]) {
  const number = numbers.find((each) => moment.holders.has(each));
  if (number === undefined) return undefined;
  const entries = (step: number) =>
    new Map(
      pairsOf(moment.object(number, step)).map(([key, value]) => [
        moment.text(key, step),
        cellText(moment, value, step),
      ]),
    );
  return {
    name: moment.namesOf(number)[0],
    now: entries(moment.step),
    before: entries(moment.step - 1),
  };
}

/** A number is a node only where the code uses it as one. Anything else is known by its value. */
function pointersOf(moment: Moment, graph: Graph, nodes: Set<string>) {
  const found = new Map(moment.pointersInto(graph.object).all.map((each) => [each.name, each]));
  for (const [name, versions] of moment.frames[0]?.variables ?? []) {
    const value = versions.at(moment.step);
    const isTelling = Array.isArray(value)
      ? value[0] === "string"
      : moment.object(value)?.kind === "tuple";
    const hasMoved = versions.changed(moment.step - 1, moment.step);
    if (value !== null && isTelling) found.set(name, { name, axis: 0, value, hasMoved });
  }
  return [...found.values()]
    .map(({ name, value, hasMoved }) => ({ name, node: moment.text(value), hasMoved }))
    .filter(({ node }) => nodes.has(node) && graph.nodes.includes(node));
}
