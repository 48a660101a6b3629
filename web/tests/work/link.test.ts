import assert from "node:assert/strict";
import { test } from "node:test";
import { MOST_BYTES, readFragment, writeFragment } from "../../src/work/link.ts";

const shared = { key: "id:a", code: "print('ığ 🎲')\n".repeat(200), step: 3 };

test("a link reads back, with or without the full stop of a sentence", async () => {
  const fragment = await writeFragment(shared);
  assert.match(fragment, /^#kodizi=1\.[\w-]+$/);
  assert.deepEqual(await readFragment(fragment), shared);
  assert.deepEqual(await readFragment(`${fragment}.`), shared);
});

test("a link says what is wrong with it", async () => {
  const negative = await writeFragment({ ...shared, step: -1 });
  await assert.rejects(readFragment(negative), { reason: "link_damaged" });
  await assert.rejects(readFragment("#kodizi=1.abc"), { reason: "link_damaged" });
  await assert.rejects(readFragment("#kodizi=2.abc"), { reason: "link_newer" });
  await assert.rejects(writeFragment({ ...shared, code: "x".repeat(MOST_BYTES) }), {
    reason: "link_long",
  });
});
