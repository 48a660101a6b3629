/** Reads the links of a chain's or a tree's nodes. */

import type { Family, Value } from "../protocol.ts";
import type { Timeline } from "../trace/timeline.ts";
import { fieldOf } from "../trace/values.ts";

export interface Link {
  field: string;
  /** A node, or null. A plain value in a node's place is a leaf with a number below zero. */
  target: number | null;
  value: Value | null;
  /** The list or dict of children that holds it, with its key there. */
  container?: number;
  key?: Value;
}

const LEAVES_OF_A_NODE = 256;

export function linksOf(timeline: Timeline, family: Family, node: number, step: number): Link[] {
  const object = timeline.objectAt(node, step);
  const links: Link[] = [];
  const add = (link: Omit<Link, "target">) => {
    const { value } = link;
    const held = typeof value === "number" ? timeline.objectAt(value, step) : null;
    const isNothing =
      value === null ||
      (held ? !held.items.length && held.kind !== "object" : (value as string[])[1] === "None");
    const isNode = typeof value === "number" && timeline.families.get(value) === family;
    const leaf = -(node * LEAVES_OF_A_NODE + links.length);
    links.push({ ...link, target: isNode ? value : isNothing ? null : leaf });
  };
  for (const field of object ? family.links : []) {
    const value = fieldOf(object, field);
    const children = typeof value === "number" ? timeline.objectAt(value, step) : null;
    if (!family.lists.includes(field)) add({ field, value });
    else if (children) {
      const width = children.kind === "dict" ? 2 : 1;
      for (let index = 0; index < children.items.length; index += width) {
        const [key, child] =
          width === 2 ? children.items.slice(index, index + 2) : [undefined, children.items[index]];
        add({ field, value: child, container: value as number, key });
      }
    }
  }
  return links;
}
