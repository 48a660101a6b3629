/** The share of their words that two programs have in common, from 0 to 1. */
export function likeness(one: string, other: string): number {
  const [ours, theirs] = [one, other].map((code) => new Set(code.match(/[\p{L}\p{N}_]+/gu)));
  const common = [...ours].filter((word) => theirs.has(word)).length;
  return (2 * common) / (ours.size + theirs.size || 1);
}

/** The item whose code is most like `code`; the first of equals. */
export function mostLike<Item>(
  code: string,
  items: Item[],
  codeOf: (item: Item) => string,
): Item | undefined {
  const scored = items.map((item) => ({ item, score: likeness(code, codeOf(item)) }));
  return scored.sort((one, other) => other.score - one.score)[0]?.item;
}
