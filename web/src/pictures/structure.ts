/** A family of nodes at one step: what chains and trees have in common. */

import type { Family } from "../protocol.ts";
import type { Timeline } from "../trace/timeline.ts";
import { fieldOf, sameValue } from "../trace/values.ts";
import { type Change, type Era, erasOf } from "./eras.ts";
import { type Link, linksOf } from "./links.ts";
import { t } from "./messages.ts";
import type { Moment } from "./moment.ts";
import { activityOf, cached, type Marks } from "./scene.ts";
import { cellText } from "./sequence.ts";
import { cut } from "./shape.ts";
import { spokenMarks } from "./speech.ts";

const LONGEST_LABEL = 12;

export interface Node extends Marks {
  number: number;
  label: string;
  /** Its other fields, in small print. */
  details: string;
  links: (Link & Marks)[];
  back?: Marks & { target: number };
  pointers: string[];
  hasMovedPointer: boolean;
  /** Held by a call that waits for the running one. */
  isOnPath: boolean;
}

const allEras = cached((timeline: Timeline, family: Family) => {
  const touched = new Map<number, Set<number>>();
  for (const node of family.nodes) {
    const versions = timeline.historyOf(node);
    const lists = versions.flatMap(([, object]) =>
      family.lists.map((name) => fieldOf(object, name)),
    );
    const containers = [...new Set(lists)].filter((list) => typeof list === "number");
    for (const [step] of [...versions, ...containers.flatMap((list) => timeline.historyOf(list))]) {
      touched.set(step, (touched.get(step) ?? new Set<number>()).add(node));
    }
  }
  const targetsOf = (node: number, step: number) =>
    timeline.objectAt(node, step) &&
    linksOf(timeline, family, node, step).map(({ target }) => target);
  const changes = [...touched]
    .sort(([a], [b]) => a - b)
    .map(
      ([step, nodes]): Change => [step, [...nodes].map((node) => [node, targetsOf(node, step)])],
    );
  return erasOf(changes, family.picture === "chain");
});

export function eraAt({ timeline, step }: Moment, family: Family): Era {
  const eras = allEras(timeline, family);
  return eras.findLast(({ start }) => start <= step) ?? eras[0];
}

const typesOf = cached((timeline: Timeline, { nodes }: Family) => {
  return new Set(nodes.map((node) => timeline.historyOf(node)[0]?.[1]?.type));
});

/** A node that holds only a flag, as in a trie, shows a tick or nothing. */
function labelOf(moment: Moment, node: number, step = moment.step): string {
  const flag = { True: "✓", False: " " }[moment.text(node, step)];
  if (typeof flag === "string") return flag;
  const family = moment.timeline.families.get(node);
  // The classes of an expression tree say what each node is.
  const type =
    family && typesOf(moment.timeline, family).size > 1 && moment.object(node, step)?.type;
  return cellText(moment, node, step) || type || "";
}

const longestLabels = new WeakMap<Family, number>();

/** Over the whole run, so that the nodes keep their size. */
export function longestLabel(moment: Moment, family: Family): number {
  let longest = longestLabels.get(family);
  if (longest) return longest;
  longest = 1;
  for (const node of family.nodes) {
    for (const [step, object] of moment.timeline.historyOf(node).slice(-3)) {
      if (object) longest = Math.max(longest, labelOf(moment, node, step).length);
    }
  }
  longestLabels.set(family, Math.min(longest, LONGEST_LABEL));
  return Math.min(longest, LONGEST_LABEL);
}

export function nodesAt(moment: Moment, family: Family): Map<number, Node> {
  const nodes = new Map<number, Node>();
  const longest = longestLabel(moment, family);
  for (const number of eraAt(moment, family).forest.keys()) {
    if (!moment.object(number)) continue;
    const node = nodeOf(moment, family, number, longest);
    nodes.set(number, node);
    for (const link of node.links) {
      const { target, value } = link;
      if (target === null || target > 0) continue;
      const label = isCut(link)
        ? "…"
        : cut(cellText(moment, value ?? undefined), Math.max(longest, 3));
      const plain = {
        details: "",
        links: [],
        pointers: [],
        hasMovedPointer: false,
        isOnPath: false,
      };
      nodes.set(target, { number: target, label, ...plain });
    }
  }
  return nodes;
}

/** Past the objects that a step records, a link holds only the name of a class. */
function isCut(link: Link | undefined): boolean {
  return Array.isArray(link?.value) && link.value[0] === "opaque";
}

function nodeOf(moment: Moment, family: Family, number: number, longest: number): Node {
  const { timeline, step } = moment;
  const [object, before] = [moment.object(number), moment.object(number, step - 1)];
  const read = moment.reads.flatMap(([owner, key]) => (owner === number ? [String(key)] : []));
  const differs = (field: string) =>
    object !== before && !sameValue(fieldOf(object, field), fieldOf(before, field));
  const now = linksOf(timeline, family, number, step);
  const old = timeline.touchedAt(step).length ? linksOf(timeline, family, number, step - 1) : now;
  const links = now.map((link, index) => {
    const place = index - now.findIndex(({ field }) => field === link.field);
    const isListed = (key: number | string) => key === place || key === moment.text(link.key);
    return {
      ...link,
      read: link.container
        ? moment.reads.some(([owner, key]) => owner === link.container && isListed(key))
        : read.includes(link.field),
      changed: link.container
        ? !old.some(({ target }) => target === link.target)
        : link.target !== (old[index]?.target ?? null) && !isCut(link) && !isCut(old[index]),
    };
  });
  const labels = family.labels.filter((field) => fieldOf(object, field) !== null);
  const details = labels.slice(1).flatMap((field) => {
    const written = cellText(moment, fieldOf(object, field) ?? undefined);
    return written === "False" || written === "None" ? [] : [written === "True" ? "✓" : written];
  });
  const back = family.back ? fieldOf(object, family.back) : null;
  const holders = moment.holders.get(number) ?? [];
  const near = holders.filter(({ frame }) => moment.isNear(frame));
  const hasLostLink =
    old.some(({ target }) => target !== null) &&
    links.some((link) => link.changed && link.target === null);
  return {
    number,
    label: cut(labelOf(moment, number), longest),
    details: cut(details.join(" "), LONGEST_LABEL),
    read:
      read.some((field) => !family.links.includes(field) && field !== family.back) ||
      links.some((link) => link.read && link.target === null),
    changed: !before || labels.some(differs) || hasLostLink || old.length > now.length,
    links,
    back:
      typeof back === "number" && family.back
        ? { target: back, read: read.includes(family.back), changed: differs(family.back) }
        : undefined,
    pointers: namesAmong(moment, near),
    hasMovedPointer: near.some(({ hasMoved }) => hasMoved),
    isOnPath: holders.length > near.length,
  };
}

/** `self.head` in a method and `queue.head` in the module are one field, named once. */
function namesAmong(moment: Moment, holders: { name: string; frame: Moment["frames"][0] }[]) {
  const fields = new Map<string, string>();
  for (const { name, frame } of holders) {
    const dot = name.lastIndexOf(".");
    const key = dot < 0 ? name : `${moment.lookUp(frame, name.slice(0, dot))}${name.slice(dot)}`;
    if (!fields.has(key)) fields.set(key, name);
  }
  return [...fields.values()];
}

/** The node where the work is, whether there is any, and the whole in words. */
export function summaryOf(moment: Moment, nodes: Map<number, Node>) {
  const all = [...nodes.values()];
  const marksOf = (node: Node): Marks[] => [node, ...node.links, node.back ?? {}];
  const own = (node: Node) =>
    moment.holders.get(node.number)?.some(({ frame }) => frame === moment.frames[0]);
  const changed = all.filter((node) => marksOf(node).some((marks) => marks.changed));
  const busiest =
    changed.find(({ number }) => moment.object(number, moment.step - 1)) ??
    all.find((node) => node.hasMovedPointer) ??
    changed[0] ??
    all.find((node) => marksOf(node).some(({ read }) => read)) ??
    all.findLast(own) ??
    all.findLast((node) => node.isOnPath) ??
    all[0];
  const spoken = all.map((node) => {
    const links = node.links.flatMap((link) => {
      const target = nodes.get(link.target ?? 0);
      return target
        ? [`${moment.text(link.key) || link.field} → ${target.label}${spokenMarks(link)}`]
        : [];
    });
    const pointers = node.pointers.map((name) => t("points", { name, place: node.label }));
    return [`${node.label} ${node.details}`.trim() + spokenMarks(node), ...links, ...pointers].join(
      ", ",
    );
  });
  const activity = activityOf(
    all.flatMap(marksOf),
    all.some((node) => node.hasMovedPointer),
  );
  return { busiest: busiest?.number, activity, spoken: spoken.join("; ") };
}
