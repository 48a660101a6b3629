/** Places a graph's nodes. It is the only user of dagre. */

import { Graph as Dagre, layout } from "@dagrejs/dagre";
import type { Graph } from "../protocol.ts";
import type { Point, Size } from "./scene.ts";

export interface GraphLayout extends Size {
  places: Point[];
  /** A point that an edge passes through, by "from,to", where a straight line would not do. */
  middles: Map<string, Point>;
}

/** Past this, only the edges by which a search first reaches each node have a say. */
const MOST_EDGES = 60;

export function layOutGraph(
  { nodes, edges, directed }: Graph,
  node: Size,
  spacing: Size,
): GraphLayout {
  const neighbours = nodes.map((): number[] => []);
  for (const [from, to] of edges) neighbours[from].push(to);
  const order = new Map<number, number>();
  const spanning = new Set<string>();
  const levels = nodes.map(() => 0);
  for (const start of nodes.keys()) {
    const found = new Set(order.has(start) ? [] : [start]);
    for (const from of found) {
      order.set(from, order.size);
      for (const to of neighbours[from].filter((each) => !order.has(each) && !found.has(each))) {
        found.add(to);
        levels[to] = levels[from] + 1;
        spanning.add(`${from},${to}`);
      }
    }
  }

  const graph = new Dagre();
  graph.setGraph({ rankdir: "LR", nodesep: spacing.height, edgesep: 18, ranksep: spacing.width });
  for (const index of order.keys()) graph.setNode(String(index), { ...node });
  const isFew = edges.length / (directed ? 1 : 2) <= MOST_EDGES;
  for (const [from, to] of edges) {
    // Without directions, nodes stand in columns by their distance from the first.
    const isForward = directed || levels[from] < levels[to];
    if (from === to || !isForward || !(isFew || spanning.has(`${from},${to}`))) continue;
    graph.setEdge(String(from), String(to), {});
  }
  layout(graph);

  const places = nodes.map((_, index): Point => graph.node(String(index)));
  const middles = new Map<string, Point>();
  for (const { v, w } of graph.edges()) {
    const points: Point[] = graph.edge(v, w).points;
    const [from, to] = [places[Number(v)], places[Number(w)]];
    const isPair = directed && graph.hasEdge(w, v);
    if (
      isPair ||
      places.some((other) => other !== from && other !== to && isInTheWay(other, from, to, node))
    ) {
      middles.set(`${v},${w}`, points[points.length >> 1]);
    }
  }
  for (const [from, to] of directed ? [] : edges) {
    const [start, end] = [places[from], places[to]];
    const isBetween = ({ x, y }: Point) => x === start.x && y > start.y && y < end.y;
    if (start.x === end.x && places.some(isBetween)) {
      middles.set(`${from},${to}`, { x: start.x + node.width / 2 + 10, y: (start.y + end.y) / 2 });
    }
  }
  const all = [...places, ...middles.values()];
  const [left, top] = [Math.min(...all.map(({ x }) => x)), Math.min(...all.map(({ y }) => y))];
  const moved = ({ x, y }: Point) => ({ x: x - left, y: y - top });
  return {
    places: places.map(moved),
    middles: new Map([...middles].map(([key, point]) => [key, moved(point)])),
    width: Math.max(...all.map(({ x }) => x)) - left,
    height: Math.max(...all.map(({ y }) => y)) - top,
  };
}

function isInTheWay(other: Point, from: Point, to: Point, { width, height }: Size): boolean {
  const share = (other.x - from.x) / (to.x - from.x);
  const slack = (Math.abs((to.y - from.y) / (to.x - from.x)) * width) / 2;
  return (
    share > 0 &&
    share < 1 &&
    Math.abs(from.y + share * (to.y - from.y) - other.y) < height * 0.8 + slack
  );
}
