import assert from "node:assert/strict";
import { test } from "node:test";
import type { Step, Value } from "../../src/protocol.ts";
import { Timeline } from "../../src/trace/timeline.ts";

const numbers = (...all: number[]) => all.map((each): Value => ["number", `${each}`]);

test("a queue is moved along, grown and cut, and its earlier versions stay", () => {
  const [four, five] = numbers(4, 5);
  const changes: Partial<Step>[] = [
    { heap: [[1, { kind: "list", type: "deque", items: numbers(1, 2, 3), more: 1 }]] },
    { resized: [[1, 1, 3, 0]], entries: [[1, 2, four]] },
    { resized: [[1, 0, 2, 0]] },
    { resized: [[1, 0, 3, 7]], entries: [[1, 2, five]] },
  ];
  const steps = changes.map((change): Step => ({ event: "line", line: 1, ...change }));
  const timeline = new Timeline({ steps, loops: [], truncated: false, window: 20 });
  const versions = steps.map((_, step) => timeline.objectAt(1, step));
  assert.deepEqual(
    versions.map((version) => [version?.items, version?.more]),
    [
      [numbers(1, 2, 3), 1],
      [numbers(2, 3, 4), undefined],
      [numbers(2, 3), undefined],
      [numbers(2, 3, 5), 7],
    ],
  );
  assert.deepEqual(timeline.touchedAt(2), [1]);
});
