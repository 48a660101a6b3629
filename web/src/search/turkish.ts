/** Recognises a Turkish word whatever its letter case, diacritics and suffixes. */

import grammar from "../../../src/kodizi/render/turkish.json" with { type: "json" };

const SUFFIXES = new RegExp(`^${grammar.suffixes.map((choices) => `(?:${choices})?`).join("")}$`);
const HARDENED = new Map(Object.entries(grammar.softened).map(([hard, soft]) => [soft, hard]));
const SHORTEST_STEM = 3;

/** A word, with the suffix that an apostrophe sets off: `Nash'in`. */
export const WORD = /([\p{L}\p{N}][\p{L}\p{M}\p{N}]*)(?:['’]\p{L}+)?/gu;

export function fold(word: string): string {
  return word.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("ı", "i");
}

/** The folded words of a text. */
export function wordsOf(text: string): string[] {
  return Array.from(text.matchAll(WORD), (match) => fold(match[1]));
}

/** What a folded word may be an inflection of. Without a dictionary there are several answers. */
export function stemsOf(word: string): string[] {
  const stems = [word];
  for (let end = word.length - 1; end >= SHORTEST_STEM; end--) {
    if (!SUFFIXES.test(word.slice(end))) continue;
    stems.push(word.slice(0, end));
    const hard = "aeiu".includes(word[end]) && HARDENED.get(word[end - 1]);
    if (hard) stems.push(word.slice(0, end - 1) + hard);
  }
  return stems;
}

/** Returns how well a folded word answers the folded word `asked`, from 0 to 1. */
export function likenessTo(asked: string): (word: string) => number {
  const stems = stemsOf(asked);
  const start = asked.slice(0, SHORTEST_STEM - 1);
  return (word) => {
    if (word === asked) return 1;
    if (!word.startsWith(start)) return 0;
    const shared = stemsOf(word).find((stem) => stems.includes(stem));
    // The shorter the stem, the likelier that it is a coincidence: pas-ta, pas-ı.
    if (shared) return [asked, word].includes(shared) || shared.length > SHORTEST_STEM ? 0.9 : 0.3;
    return word.startsWith(asked) && asked.length > 1 ? 0.5 : 0; // still being typed
  };
}
