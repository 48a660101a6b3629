import { deepStrictEqual, strictEqual } from "node:assert";
import { test } from "node:test";
import { Printed } from "../../src/trace/printed.ts";

const before = new Printed().plus([
  ["out", "bir\niki\n"],
  ["image", "data:image/png"],
  ["out", "üç"],
  ["err", "😀", "kz-ansi-red"],
]);

test("erasing takes back whole lines, and leaves earlier moments as they were", () => {
  const left = [1, 2, 3, 4, Infinity].map((lines) => before.plus([["erase", lines]]).text);
  deepStrictEqual(left, ["bir\niki\n\n", "bir\niki\n", "bir\n", "", ""]);
  strictEqual(before.text, "bir\niki\n\nüç😀");
});

test("what is fresh begins where the erasing ended", () => {
  const after = before.plus([
    ["erase", 3],
    ["out", "dört"],
  ]);
  deepStrictEqual(after.slice(after.fresh), [["out", "dört"]]);
  deepStrictEqual(after.slice(2), [["out", "r\ndört"]]);
});

test("the chunks since an earlier moment lead from it to this one", () => {
  const longer = before.plus([["in", "5\n"]]);
  for (const after of [before, longer, longer.plus([["erase", 4]])]) {
    deepStrictEqual(before.plus(after.since(before)).slice(0), after.slice(0));
  }
});
