/** Finds the word that a reader meant, when the index has nothing like the one they typed. */

import { distance } from "fastest-levenshtein";
import { stemsOf } from "./turkish.ts";

const LETTERS_PER_SLIP = 4;
const MOST_SLIPS = 2;

/** `words` are folded, each with how many entries have it. */
export function meant(asked: string, words: Iterable<[string, number]>): string | undefined {
  const allowed = Math.min(Math.floor(asked.length / LETTERS_PER_SLIP), MOST_SLIPS);
  if (!allowed || /\d/.test(asked)) return undefined;
  let best: { word: string; slips: number; count: number } | undefined;
  for (const [word, count] of words) {
    if (distance(asked, word.slice(0, asked.length)) > 2 * allowed) continue;
    for (const stem of stemsOf(word)) {
      // Two letters that have changed places are one slip.
      const isSwap = [...stem].sort().join() === [...asked].sort().join();
      const slips = distance(asked, stem) - Number(isSwap);
      const isBetter = !best || slips < best.slips || (slips === best.slips && count > best.count);
      if (slips <= allowed && isBetter) best = { word: stem, slips, count };
    }
  }
  return best?.word;
}
