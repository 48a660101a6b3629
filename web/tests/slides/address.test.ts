import assert from "node:assert/strict";
import { test } from "node:test";
import { addressIn, hashOf, START } from "../../src/slides/address.ts";

test("a slide's address reads back", () => {
  for (const address of [START, { heading: "a/b+ç&%", block: 12 }]) {
    assert.deepEqual(addressIn(hashOf(address)), address);
  }
});

test("a heading is no slide, and an address that was cut short still opens", () => {
  assert.equal(addressIn("#kurallar"), undefined);
  assert.equal(addressIn("#slide:a%C")?.block, 0);
});
