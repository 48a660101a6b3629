import assert from "node:assert/strict";
import { withValuePrinted } from "../../src/work/cell-script.ts";

Deno.test("only a last expression that the page would show is displayed", () => {
  for (const [code, script] of [
    ["x = 1\nx + 1  # iki\n# son", "x = 1\ndisplay(x + 1)  # iki\n# son"],
    ["f(\n  1)\n", "display(f(\n  1))\n"],
    ["a, b", "display((a, b))"],
    ["a = 1; a", "a = 1; display(a)"],
    ...["f();", "print(1)", "if a:\n    b", "x = 1", ""].map((same) => [same, same]),
  ]) {
    assert.equal(withValuePrinted(code), script);
  }
});
