/** All of a course's work as one file, and its way back in. */

import { isList, isRecord, isText } from "../exercise/data.ts";
import { type Entry, hasWork, isAlike, isEntry, merged } from "./entry.ts";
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

export function mergeInto(store: Store, entries: Entry[]): Tally {
  const tally = { added: 0, updated: 0, kept: 0, same: 0 };
  const results = entries.map((theirs) => {
    const ours = store.get(theirs.key);
    const entry = merged(ours ?? theirs, theirs);
    if (!ours) tally.added++;
    else if (isAlike(ours.current, theirs.current)) tally.same++;
    else if (isAlike(ours.current, entry.current))
      tally[hasWork(theirs.current) ? "kept" : "same"]++;
    else tally[hasWork(ours.current) ? "updated" : "added"]++;
    return entry;
  });
  if (!store.putAll(results)) throw new ImportError("no_room");
  return tally;
}
