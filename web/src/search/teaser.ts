/** Shows the words that a search found. The text is HTML with entities and no tags. */

import { fold, WORD } from "./turkish.ts";

const ENTITY_OR_WORD = new RegExp(`&#?\\w+;|${WORD.source}`, "gu");
const BEFORE = 60;
const LENGTH = 220;

export function marked(text: string, found: Set<string>): string {
  return text.replace(ENTITY_OR_WORD, (all, word) =>
    word && found.has(fold(word)) ? `<mark>${all}</mark>` : all,
  );
}

/** The passage around the first word found, cut at spaces. */
export function teaser(text: string, found: Set<string>): string {
  let first = 0;
  for (const match of text.matchAll(ENTITY_OR_WORD)) {
    if (match[1] && found.has(fold(match[1]))) {
      first = match.index;
      break;
    }
  }
  const start = first > BEFORE ? text.lastIndexOf(" ", first - BEFORE) + 1 : 0;
  const end = text.indexOf(" ", start + LENGTH);
  const passage = marked(text.slice(start, end < 0 ? undefined : end), found);
  return `${start ? "… " : ""}${passage}${end < 0 ? "" : " …"}`;
}
