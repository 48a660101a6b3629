import type { Value } from "../protocol.ts";
import type { Timeline } from "./timeline.ts";

const MOST_VISITS = 1500;
const MOST_SHARED = 10;

/**
 * Finds the objects that can be reached in two ways, and labels them 1, 2, 3… oldest first.
 * What a picture shows is left to it. A tuple cannot change, so it counts only when two names hold it.
 */
export function sharedObjects(
  timeline: Timeline,
  step: number,
  named: Value[],
  pictured: ReadonlySet<number>,
): Map<number, number> {
  const seen = new Set<number>();
  const shared = new Set<number>();
  const queue = named.filter((value) => typeof value === "number");
  const names = queue.length;
  for (let index = 0; index < queue.length && shared.size < MOST_SHARED; index++) {
    const number = queue[index];
    const object = timeline.objectAt(number, step);
    if (!object || shared.has(number) || pictured.has(number)) continue;
    const counts = object.kind !== "tuple" || (index < names && object.items.length > 0);
    if (counts && seen.has(number)) {
      shared.add(number);
      continue;
    }
    seen.add(number);
    if (queue.length < MOST_VISITS) {
      for (const item of object.items) if (typeof item === "number") queue.push(item);
    }
  }
  return new Map([...shared].sort((a, b) => a - b).map((number, index) => [number, index + 1]));
}
