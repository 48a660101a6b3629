import assert from "node:assert/strict";
import { test } from "node:test";
import { type Change, erasOf, rootsOf } from "../../src/pictures/eras.ts";

const starts = (changes: Change[], isChain: boolean) =>
  erasOf(changes, isChain).map(({ start }) => start);
const CHAIN: Change = [
  1,
  [
    [1, [2]],
    [2, [3]],
    [3, [null]],
  ],
];

test("a structure that only grows is laid out once, at its fullest", () => {
  const eras = erasOf(
    [
      [1, [[1, [null, null]]]],
      [2, [[2, [null, null]]]],
      [3, [[1, [null, 2]]]],
    ],
    false,
  );
  assert.deepEqual(
    eras.map(({ forest }) => [...forest]),
    [
      [
        [1, [null, 2]],
        [2, [null, null]],
      ],
    ],
  );
});

test("a reversed chain stays where it is", () => {
  assert.deepEqual(
    starts([CHAIN, [2, [[1, [null]]]], [3, [[2, [1]]]], [4, [[3, [2]]]]], true),
    [0],
  );
});

test("a chain closes up only when the node that it skips is gone", () => {
  assert.deepEqual(starts([CHAIN, [2, [[1, [3]]]], [5, [[2, null]]]], true), [0, 5]);
});

test("a cycle has a root", () => {
  assert.deepEqual(
    rootsOf(
      new Map([
        [2, [1]],
        [1, [2]],
        [3, [null]],
      ]),
    ),
    [3, 1],
  );
});
