/** All of a course's work as one file, and its way back in. */

import { isList, isRecord, isText } from "../exercise/data.ts";
import { type Entry, isEntry, withVersions } from "./entry.ts";
import { offerFile, slug } from "./files.ts";
import type { Store } from "./store.ts";

const FORMAT = "kodizi-work";
const VERSION = 1;
export const MOST_MEGABYTES = 20;

type Refusal = "file_large" | "file_damaged" | "file_newer" | "no_room";

/** Nothing was changed. */
export class ImportError extends Error {
  constructor(readonly reason: Refusal) {
    super(reason);
  }
}

/** How many entries were new, replaced older work, met newer work, or were there already. */
export type Tally = Record<"added" | "updated" | "kept" | "same", number>;

export function exportWork(store: Store): void {
  const backup = { format: FORMAT, version: VERSION, course: store.course, entries: store.all() };
  const day = new Date().toLocaleDateString("sv"); // year first
  offerFile(`${slug(store.course)}_${day}.json`, "application/json", JSON.stringify(backup));
}

export async function readBackup(file: File): Promise<{ course: string; entries: Entry[] }> {
  if (file.size > MOST_MEGABYTES * 1e6) throw new ImportError("file_large");
  let backup: unknown;
  try {
    backup = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer()));
  } catch {
    throw new ImportError("file_damaged");
  }
  if (!isRecord(backup) || backup.format !== FORMAT) throw new ImportError("file_damaged");
  const { version, course, entries } = backup;
  if (Number(version) > VERSION) throw new ImportError("file_newer");
  if (version !== VERSION || !isText(course) || !isList(entries, isEntry)) {
    throw new ImportError("file_damaged");
  }
  const keys = new Set(entries.map(({ key }) => key));
  if (keys.size < entries.length) throw new ImportError("file_damaged");
  return { course, entries };
}

/** Of two versions the newer becomes the current one, and the other is kept behind it. */
export function mergeInto(store: Store, entries: Entry[]): Tally {
  const tally = { added: 0, updated: 0, kept: 0, same: 0 };
  const merged = entries.map((theirs) => {
    const ours = store.get(theirs.key);
    if (!ours) {
      tally.added++;
      return withVersions(theirs, theirs.current, theirs.earlier);
    }
    const [newer, older] = theirs.current.at > ours.current.at ? [theirs, ours] : [ours, theirs];
    if (ours.current.text === theirs.current.text) tally.same++;
    else tally[newer === ours ? "kept" : "updated"]++;
    const isSolvedThere = older.solved === newer.current.base;
    const solved = isSolvedThere ? older.solved : (newer.solved ?? older.solved);
    const displaced = older.current;
    const entry = withVersions({ ...newer, solved }, newer.current, [
      displaced,
      ...newer.earlier,
      ...older.earlier,
    ]);
    // However old it is, the version that gives way must not fall to the limit.
    const isDropped = ![entry.current, ...entry.earlier].some((v) => v.text === displaced.text);
    if (displaced.text && isDropped) entry.earlier.splice(-1, 1, displaced);
    return entry;
  });
  if (!store.putAll(merged)) throw new ImportError("no_room");
  return tally;
}
