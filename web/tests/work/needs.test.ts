import assert from "node:assert/strict";
import { test } from "node:test";
import { strToU8 } from "fflate";
import { namedData, neededFiles } from "../../src/work/needs.ts";

const COURSE = {
  "code/shapes/__init__.py": "",
  "code/shapes/circle.py": "from .ölçü import PI",
  "code/shapes/ölçü.py": "PI = 3",
  "code/unused.py": "",
  "code/notes.txt": "",
  "code/data/2025.csv": "",
};
const files = Object.fromEntries(
  Object.entries(COURSE).map(([name, text]) => [name, strToU8(text)]),
);
const needed = (code: string) => Object.keys(neededFiles(code, files)).sort();

test("imports are followed through the course's modules", () => {
  assert.deepEqual(needed("import math"), []);
  assert.deepEqual(needed("from shapes import (\n  circle,\n)"), Object.keys(COURSE).slice(0, 3));
});

test("only a program that uses files takes the data", () => {
  assert.deepEqual(needed("open(input())"), ["code/data/2025.csv", "code/notes.txt"]);
});

test("data is named by its file, its folder, a pattern or a listing", () => {
  for (const [code, expected] of [
    ["open('mine.txt')", []],
    ["open('notes.txt')", ["notes.txt"]],
    ["open(f'data/{year}.csv')", ["data/2025.csv"]],
    ['glob("*.txt")', ["notes.txt"]],
    ["print('*'); os.listdir()", ["notes.txt"]],
  ] as const) {
    assert.deepEqual(namedData([code], Object.keys(COURSE), "code"), expected, code);
  }
});
