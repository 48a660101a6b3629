/** Decides which packs of data to fetch. Each one that a program finds missing starts it over. */

import type { Pack } from "./data-index.ts";

const STRING = /"[^"\n]*"|'[^'\n]*'/g;
const GROWTH = 4;

/**
 * `missing`, and for a program that goes through many files, the packs that it is likely to read
 * next. `hadBytes` is what it has found missing before, so the number of starts grows slowly.
 */
export function withNeighbours(missing: Pack, absent: Pack[], hadBytes: number): Pack[] {
  const folder = foldersOf(missing);
  const nearness = (pack: Pack) => foldersOf(pack).filter((each) => folder.includes(each)).length;
  const at = absent.indexOf(missing);
  const others = [...absent.slice(at + 1), ...absent.slice(0, at)];
  let room = GROWTH * hadBytes;
  const fits = ({ size }: Pack) => {
    if (size > room) return false;
    room -= size;
    return true;
  };
  return [missing, ...others.sort((a, b) => nearness(b) - nearness(a)).filter(fits)];
}

/** The packs with a file whose name ends a string in `code`, unless many files have that name. */
export function namedIn(code: string, packs: Pack[]): Pack[] {
  const strings = code.normalize("NFC").match(STRING) ?? [];
  return [...new Set(strings)].flatMap((text) => {
    const ending = `/${text.slice(1, -1).replace(/^(\.*\/)+/, "")}`;
    const holders = packs.filter(({ files }) =>
      Object.keys(files).some((name) => `/${name}`.endsWith(ending)),
    );
    return holders.length === 1 ? holders : [];
  });
}

/** The folders above its first file. */
function foldersOf({ files }: Pack): string[] {
  const parts = Object.keys(files)[0].split("/").slice(0, -1);
  return parts.map((_, index) => parts.slice(0, index + 1).join("/"));
}
