import assert from "node:assert/strict";
import { test } from "node:test";
import { teaser } from "../../src/search/teaser.ts";
import { likenessTo, wordsOf } from "../../src/search/turkish.ts";

test("words lose their case, their accents and a suffix after an apostrophe", () => {
  assert.deepEqual(wordsOf("IŞIK, Nash’in İlkesi"), ["isik", "nash", "ilkesi"]);
});

test("a word matches itself best, then its inflections, then a word that it begins", () => {
  const words = ["kitap", "kitabi", "kitapxyz", "kalem"];
  assert.deepEqual(words.map(likenessTo("kitap")), [1, 0.9, 0.5, 0]);
});

test("a teaser marks the word and leaves entities alone", () => {
  assert.equal(teaser("amp &amp; volt", new Set(["amp"])), "<mark>amp</mark> &amp; volt");
});
