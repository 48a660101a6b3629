/**
 * Divides a run into eras, during which the nodes of a chain or a tree keep their places.
 *
 * An era lasts while the structure only grows, and is laid out as it is at its fullest. When links
 * are rewired, the nodes stay until the structure is in order again, and only then move.
 */

export type Targets = (number | null)[];
export type Forest = Map<number, Targets>;

export interface Era {
  start: number;
  forest: Forest;
}

/** The nodes that a step changed, each with its links or with null if it is gone. */
export type Change = [step: number, nodes: [node: number, targets: Targets | null][]];

export function erasOf(changes: Change[], isChain: boolean): Era[] {
  const current: Forest = new Map();
  const eras: Era[] = [{ start: 0, forest: new Map() }];
  /** While links are being rewired, the disorder that there was before. */
  let calm: number | undefined;
  /** The era's forest has something that is no longer there, so it can take no more. */
  let isStale = false;
  for (const [step, nodes] of changes) {
    const { forest } = eras[eras.length - 1];
    const isRewired = nodes.some(
      ([node, targets]) => targets && !keeps(current.get(node), targets),
    );
    const grown = nodes.filter(([node, targets]) => targets && !keeps(targets, current.get(node)));
    if (isRewired) calm ??= disorder(current);
    for (const [node, targets] of nodes) {
      if (targets) current.set(node, targets);
      else current.delete(node);
      isStale ||= !targets;
    }
    const hasUnplaced = grown.some(
      ([node, targets]) =>
        !forest.has(node) ||
        targets?.some((to) => to !== null && to < 0 && !forest.get(node)?.includes(to)),
    );
    let begins = isStale && grown.length > 0;
    if (calm !== undefined) {
      const isCalm = disorder(current) <= calm;
      // A reversed chain stays where it is, with its arrows turned round.
      begins = hasUnplaced || (isCalm && !(isChain && isReversed(current, forest)));
      if (isCalm || begins) calm = undefined;
      isStale = true;
    }
    if (begins) {
      eras.push({ start: step, forest: new Map(current) });
      isStale = false;
    } else if (!isStale) for (const [node, targets] of grown) forest.set(node, targets ?? []);
  }
  return eras;
}

/** Whether `after` has every link of `before`, in the same place. */
function keeps(before: Targets | undefined, after: Targets | undefined): boolean {
  if (!before || !after) return !before;
  return before.every((target, index) => target === null || after[index] === target);
}

/** How far a forest is from being one tree: its roots, its shared nodes and any cycle. */
function disorder(forest: Forest): number {
  const targets = [...forest.values()].flat().filter((to) => to !== null && forest.has(to));
  return targets.length - new Set(targets).size + rootsOf(forest).length;
}

function isReversed(now: Forest, before: Forest): boolean {
  return [...now].every(([node, [next]]) => next === null || before.get(next)?.[0] === node);
}

/** The nodes that nothing points to, oldest first, and then one of each cycle. */
export function rootsOf(forest: Forest): number[] {
  const pointedTo = new Set([...forest.values()].flat());
  const nodes = [...forest.keys()].sort((a, b) => a - b);
  const reached = new Set<number | null>();
  const roots: number[] = [];
  for (const node of [...nodes.filter((each) => !pointedTo.has(each)), ...nodes]) {
    if (reached.has(node)) continue;
    roots.push(node);
    const found = new Set<number | null>([node]);
    for (const each of found) {
      reached.add(each);
      for (const to of forest.get(each ?? 0) ?? []) if (!reached.has(to)) found.add(to);
    }
  }
  return roots;
}
