import assert from "node:assert/strict";
import { test } from "node:test";
import { tooNewInScripts } from "../../build/compatibility/scripts.ts";
import { tooNewInStyles } from "../../build/compatibility/styles.ts";

const NEW_SCRIPTS = [
  "AbortSignal.any([]);",
  "new Set([1]).union(new Set([2]));",
  "Object.groupBy([1], String);",
  "const { withResolvers } = Promise;",
  "document.querySelector('p')?.checkVisibility();",
  "[1].values().map(String);",
  "requestIdleCallback(() => {});",
  "new Intl.Segmenter();",
  "/[a--b]/v;",
];
const OLD_SCRIPTS = ["[1].toSorted();", "AbortSignal.timeout(1);", "({ union() {} }).union();"];
const NEW_STYLES = [
  "a { anchor-name: --a }",
  "a { color: light-dark(red, blue) }",
  "a { & b { position-area: top } }",
  "a:popover-open { color: red }",
  "@starting-style { a { color: red } }",
  "@media (scripting: none) { a { color: red } }",
];
const OLD_STYLES = ["a:has(b) { color: color-mix(in srgb, red, blue); height: 1svh }"];

function linesOf(problems: string[]): number[] {
  return [...new Set(problems.map((problem) => Number(/:(\d+): /.exec(problem)?.[1]) - 1))];
}

test("an API that the oldest browsers lack is reported, and no other", () => {
  const file = Deno.makeTempFileSync({ suffix: ".ts" });
  Deno.writeTextFileSync(file, [...NEW_SCRIPTS, ...OLD_SCRIPTS].join("\n"));
  const problems = tooNewInScripts([file]);
  Deno.removeSync(file);
  assert.deepEqual(linesOf(problems), [...NEW_SCRIPTS.keys()]);
  assert.match(problems[0], /any is not in .*safari 16\.4/);
});

test("so is CSS", () => {
  const problems = tooNewInStyles("a.css", [...NEW_STYLES, ...OLD_STYLES].join("\n"));
  assert.deepEqual(linesOf(problems), [...NEW_STYLES.keys()]);
});
