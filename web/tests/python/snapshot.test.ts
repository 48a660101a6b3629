import { deepStrictEqual } from "node:assert";
import { test } from "node:test";
import { applyChanges, changes } from "../../src/python/snapshot.ts";

test("a snapshot turns the earlier memory into the later, and leaves the rest alone", () => {
  const before = Uint32Array.from({ length: 65_536 }, (_, at) => at);
  const [after, other] = [before.slice(), before.slice()];
  for (const at of [0, 4095, 4096, 39_999, 65_535]) after[at] = after[at] ? 0 : 7;
  const snapshot = changes(before, after);
  // As the whole WebAssembly has data where the core has none.
  other[20_000] = after[20_000] = 1;
  applyChanges(snapshot, other);
  deepStrictEqual(other, after);
});
