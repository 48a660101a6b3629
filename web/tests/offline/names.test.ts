import assert from "node:assert/strict";
import { test } from "node:test";
import { addressOf } from "../../src/offline/names.ts";

test("a saved file has one address", () => {
  assert.equal(addressOf("/ders/", "index.html"), "/ders/");
  assert.equal(addressOf("/ders/", "ö #1/index.html"), "/ders/%C3%B6%20%231/");
  assert.equal(addressOf("/ders/", "myindex.html"), "/ders/myindex.html");
});
