/** Says in a few characters what changed inside a large value, such as `[2][3] = 7`. */

import type { HeapObject, Value } from "../protocol.ts";
import type { Timeline, Versions } from "./timeline.ts";
import { sameValue, ValueWriter } from "./values.ts";

const DEEPEST = 4;
const MOST_VISITS = 200;
const VALUE_ROOM = 12;

/** Empty if nothing differs, or if the variable holds something else altogether. */
export function differenceOf(
  timeline: Timeline,
  variable: Versions<Value>,
  from: number,
  to: number,
  room: number,
): string {
  const found: string[] = [];
  const visited = new Set<number>();
  const written = (value: Value, step: number) =>
    new ValueWriter(timeline, step, VALUE_ROOM).text(value);
  const isFull = () => found.join(", ").length > room;

  const compare = (path: string, old: Value | undefined, value: Value, depth: number) => {
    if (isFull()) return;
    if (typeof value === "number" && value === old) look(path, value, value, depth);
    else if (!sameValue(old, value)) found.push(`${path} = ${written(value, to)}`);
  };
  const look = (path: string, was: number, number: number, depth: number) => {
    const [before, now] = [timeline.objectAt(was, from), timeline.objectAt(number, to)];
    if (!before || !now || depth > DEEPEST || visited.has(number) || visited.size > MOST_VISITS)
      return;
    visited.add(number);
    if (before === now) {
      // Only what it holds can differ.
      if (now.items.some((item) => typeof item === "number")) {
        for (const [key, value] of entriesOf(now, to)) compare(path + key, value, value, depth + 1);
      }
    } else if (
      now.kind === "set" ||
      (now.kind === "list" && !now.table && !now.more && now.items.length !== before.items.length)
    ) {
      const [old, items] = [
        before.items.map((item) => written(item, from)),
        now.items.map((item) => written(item, to)),
      ];
      const [came, went] = [without(items, old), without(old, items)];
      found.push(
        ...came.map((item) => `${path}+ ${item}`),
        ...went.map((item) => `${path}− ${item}`),
      );
    } else {
      const [old, entries] = [new Map(entriesOf(before, from)), new Map(entriesOf(now, to))];
      const isSamePart = String(before.table?.corner) === String(now.table?.corner);
      for (const [key, value] of entries) {
        if (isSamePart || old.has(key)) compare(path + key, old.get(key), value, depth + 1);
      }
      if (!now.table)
        for (const key of old.keys()) if (!entries.has(key)) found.push(`− ${path}${key}`);
    }
    for (const index of now.more ? timeline.farIndicesOf(number, to) : []) {
      const value = timeline.farAt(number, index, to);
      const old = firstSeen(number, index);
      const isAppended = index >= before.items.length + (before.more ?? 0);
      if (value !== undefined && index >= now.items.length)
        compare(`${path}[${index}]`, isAppended ? undefined : old, value, depth + 1);
    }
  };
  /** A far entry is recorded from just before the program comes to it. */
  const firstSeen = (number: number, index: number) => {
    for (let step = from; step <= to; step += Math.ceil((to - from + 1) / MOST_VISITS)) {
      const value = timeline.farAt(number, index, step);
      if (value !== undefined) return value;
    }
    return timeline.farAt(number, index, to);
  };
  const entriesOf = ({ kind, items, table }: HeapObject, step: number): [string, Value][] => {
    if (table) {
      return items.map((item, index) => {
        const [row, column] = [Math.floor(index / table.part[1]), index % table.part[1]];
        const labels = [
          table.rows?.[row] ?? table.corner[0] + row,
          table.columns?.[column] ?? table.corner[1] + column,
        ];
        return [`[${labels.join(", ")}]`, item];
      });
    }
    if (kind !== "dict" && kind !== "object")
      return items.map((item, index) => [`[${index}]`, item]);
    return items.flatMap((key, index): [string, Value][] => {
      if (index % 2) return [];
      return [
        [kind === "dict" ? `[${written(key, step)}]` : `.${written(key, step)}`, items[index + 1]],
      ];
    });
  };

  const [old, value] = [variable.at(from), variable.at(to)];
  if (typeof value !== "number" || value !== old) return "";
  look("", old, value, 0);
  const whole = found.join(", ");
  return isFull() && found.length > 1 ? `${whole}, …` : whole;
}

function without(items: string[], others: string[]): string[] {
  const left = [...others];
  return items.filter((item) => !(left.includes(item) && left.splice(left.indexOf(item), 1)));
}
