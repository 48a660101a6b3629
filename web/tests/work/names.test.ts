import assert from "node:assert/strict";
import { test } from "node:test";
import { slug } from "../../src/work/files.ts";
import { likeness, mostLike } from "../../src/work/likeness.ts";

test("a title becomes a plain file name", () => {
  assert.equal(slug("../Işık: Ölçü İşi"), "isik_olcu_isi");
});

test("likeness is the share of words in common", () => {
  assert.deepEqual(
    [likeness("a = b", "b+a"), likeness("a b", "a c"), likeness("", "")],
    [1, 0.5, 0],
  );
  assert.equal(mostLike("x = y", ["z", "x", "y"], String), "x");
});
