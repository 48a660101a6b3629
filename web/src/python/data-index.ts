/** A course's archive holds little data itself. It lists the packs that hold the rest. */

import { strFromU8, type Unzipped, unzipSync } from "fflate";

const INDEX = ".kodizi-data.json";

/** What kodizi/run/code_archive.py writes. The address is relative to the archive's. */
export interface Pack {
  url: string;
  size: number;
  /** The size of each file in it. */
  files: Record<string, number>;
}

/** Removes the index from an archive's files. */
export function takePacks(files: Unzipped): Pack[] {
  const index = files[INDEX];
  delete files[INDEX];
  return index ? JSON.parse(strFromU8(index)) : [];
}

export function packsOf(archive: Uint8Array): Pack[] {
  return takePacks(unzipSync(archive, { filter: ({ name }) => name === INDEX }));
}
