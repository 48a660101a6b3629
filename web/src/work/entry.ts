/** A reader's work on one block. docs/manual/saved-work.md describes the format. */

import { isCount, isList, isRecord, isText } from "../exercise/data.ts";

export const MOST_EARLIER = 10;
const LATEST_TIME = Date.UTC(9999, 0);

export interface Version {
  /** Milliseconds since 1970. */
  at: number;
  /** What the reader started from: an example's listing, or an exercise's version. */
  base: string;
  /** The code, or the answer in words. Null once the reader has started over. */
  text: string | null;
  /** Of an exercise: what puts the answer back. */
  snapshot?: unknown;
}

export interface Entry {
  key: string;
  title: string;
  /** Where the reader last worked on it, from the site's root. */
  page: string;
  /** The version of the exercise that was solved. */
  solved: string | null;
  current: Version;
  /** Newest first. */
  earlier: Version[];
}

export function isEntry(value: unknown): value is Entry {
  return (
    isRecord(value) &&
    [value.key, value.title, value.page].every(isText) &&
    (value.solved === null || isText(value.solved)) &&
    isVersion(value.current) &&
    isList(value.earlier, isVersion)
  );
}

function isVersion(value: unknown): value is Version {
  if (!isRecord(value) || !isCount(value.at) || value.at > LATEST_TIME) return false;
  return isText(value.base) && (value.text === null || isText(value.text));
}

/** `entry` with `current` in front, and the newest of `others` that say something else behind. */
export function withVersions(entry: Entry, current: Version, others: Version[]): Entry {
  const seen = new Set([null, "", current.text]);
  const earlier = others
    .toSorted((one, other) => other.at - one.at)
    .filter(({ text }) => !seen.has(text) && seen.add(text));
  return { ...entry, current, earlier: earlier.slice(0, MOST_EARLIER) };
}

/** Later than all of `entry`, even if that came from a device whose clock is ahead. */
export function timeAfter({ current, earlier }: Entry): number {
  const times = [current, ...earlier].map(({ at }) => at + 1);
  return Math.min(Math.max(Date.now(), ...times), LATEST_TIME);
}
