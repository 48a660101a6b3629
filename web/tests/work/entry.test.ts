import assert from "node:assert/strict";
import { test } from "node:test";
import {
  type Entry,
  isEntry,
  MOST_EARLIER,
  merged,
  timeAfter,
  type Version,
  withRevived,
  withVersions,
} from "../../src/work/entry.ts";

const version = (at: number, text: string | null, more = {}): Version => ({
  at,
  base: "v1",
  text,
  ...more,
});
const entry = (current: Version, earlier: Version[] = [], solved: string | null = null): Entry => ({
  key: "id:a",
  title: "A",
  page: "",
  solved,
  current,
  earlier,
});
const texts = ({ current, earlier }: Entry) => [current, ...earlier].map(({ text }) => text);
const attempts = Array.from({ length: 30 }, (_, n) => version(100 + n, `try ${n}`));
const blank = entry(version(0, null));

test("earlier versions are newest first, without blanks or repeats", () => {
  const others = [
    version(1, "a"),
    version(2, " \n"),
    version(3, "b"),
    version(4, "a"),
    version(5, "c"),
  ];
  assert.deepEqual(texts(withVersions(blank, version(6, "c"), others)), ["c", "a", "b"]);
});

test("two states of an app with the same summary are both kept", () => {
  const [one, other] = ["1", "2"].map((state) => version(Number(state), "Your turn", { state }));
  assert.deepEqual(withVersions(blank, other, [one]).earlier, [one]);
});

test("the latest right answer outlasts any number of attempts", () => {
  const right = version(1, "right", { passed: true });
  const { earlier } = withVersions(blank, version(200, "now"), [right, ...attempts]);
  assert.equal(earlier.length, MOST_EARLIER);
  assert.deepEqual(earlier.at(-1), right);
});

test("a right answer that is typed again is still right, unless the exercise has changed", () => {
  const right = [version(1, "42", { passed: true })];
  assert.equal(withVersions(blank, version(2, "42"), right).current.passed, true);
  assert.equal(
    withVersions(blank, version(2, "42", { base: "v2" }), right).current.passed,
    undefined,
  );
});

test("a merge puts the newer work in front, whichever side has it, but never a blank", () => {
  const [old, recent, empty] = [version(1, "old"), version(2, "new"), version(3, null)].map((v) =>
    entry(v),
  );
  for (const [one, other, expected] of [
    [old, recent, ["new", "old"]],
    [old, empty, ["old"]],
  ] as const) {
    assert.deepEqual(texts(merged(one, other)), expected);
    assert.deepEqual(texts(merged(other, one)), expected);
  }
});

test("a merge keeps the displaced version and the right answer beyond the limit", () => {
  const full = entry(version(200, "now"), [version(2, "right", { passed: true }), ...attempts]);
  assert.deepEqual(texts(merged(full, entry(version(1, "backup")))).slice(-2), ["backup", "right"]);
});

test("a mark comes from either side, unless the reader took it back", () => {
  const solved = entry(version(1, "essay", { passed: true }), [], "v1");
  assert.equal(merged(entry(version(2, "other")), solved).solved, "v1");
  assert.equal(merged(entry(version(2, "essay", { passed: false })), solved).solved, null);
});

test("a revived version is the newest, even after a clock that ran ahead", () => {
  const ahead = entry(version(Date.now() + 1e9, "b"), [version(1, "a")]);
  const revived = withRevived(ahead, ahead.earlier[0]);
  assert.deepEqual(texts(revived), ["a", "b"]);
  assert.equal(revived.current.at, timeAfter(ahead));
  assert.ok(revived.current.at > ahead.current.at);
});

test("a damaged entry is refused", () => {
  assert.ok(isEntry(blank));
  for (const damage of [{ at: -1 }, { at: 1e300 }, { text: 7 }, { state: {} }, { base: null }]) {
    assert.ok(!isEntry(entry(version(1, "a", damage))), JSON.stringify(damage));
  }
});
