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
  /** Of an answer: whether it was accepted. False once the reader has taken that back. */
  passed?: boolean;
  /** Of an edit to a share link's code: that code. */
  shared?: string;
  /** Of an app: its state, as kodizi/runtime/apps/saving.py writes it. */
  state?: string;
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
  if (value.state !== undefined && !isText(value.state)) return false;
  return isText(value.base) && (value.text === null || isText(value.text));
}

/** `entry` with `current` in front, and the newest of `others` that say something else behind. */
export function withVersions(entry: Entry, current: Version, others: Version[]): Entry {
  const sorted = others.filter(hasWork).sort((one, other) => other.at - one.at);
  const [front, ...earlier] = [current, ...sorted]
    .filter((version, index, all) => all.findIndex((each) => isAlike(each, version)) === index)
    .map((version) => {
      const twin = sorted.find((each) => each.base === version.base && isAlike(each, version));
      return twin?.passed && version.passed === undefined ? { ...version, passed: true } : version;
    });
  // However many attempts follow it, the latest right answer stays.
  const passed = earlier.find((version) => version.passed);
  const kept = earlier.slice(0, MOST_EARLIER);
  if (passed && !kept.includes(passed)) kept.splice(-1, 1, passed);
  return { ...entry, current: front, earlier: kept };
}

export function hasWork({ text }: Version): boolean {
  return Boolean(text?.trim());
}

export function isAlike(one: Version, other: Version): boolean {
  return one.text === other.text && one.state === other.state;
}

/** Makes an earlier version the current one. */
export function withRevived(entry: Entry, version: Version): Entry {
  const revived = { ...version, at: timeAfter(entry) };
  return withVersions(entry, revived, [entry.current, ...entry.earlier]);
}

/** The work of two devices. The newer is current unless it is empty; the other is kept behind it. */
export function merged(ours: Entry, theirs: Entry): Entry {
  const isTheirs =
    hasWork(ours.current) === hasWork(theirs.current)
      ? theirs.current.at > ours.current.at
      : hasWork(theirs.current);
  const [front, back] = isTheirs ? [theirs, ours] : [ours, theirs];
  const displaced = back.current;
  const isTakenBack = front.current.passed === false && isAlike(front.current, displaced);
  const other = isTakenBack ? null : back.solved;
  const solved = other === front.current.base ? other : (front.solved ?? other);
  const others = [displaced, ...front.earlier, ...back.earlier];
  const entry = withVersions({ ...front, solved }, front.current, others);
  // However old it is, the version that gives way must not fall to the limit.
  const isKept = [entry.current, ...entry.earlier].some((each) => isAlike(each, displaced));
  if (hasWork(displaced) && !isKept) {
    entry.earlier.splice(entry.earlier.at(-1)?.passed ? -2 : -1, 1, displaced);
  }
  return entry;
}

/** Later than all of `entry`, even if that came from a device whose clock is ahead. */
export function timeAfter({ current, earlier }: Entry): number {
  const times = [current, ...earlier].map(({ at }) => at + 1);
  return Math.min(Math.max(Date.now(), ...times), LATEST_TIME);
}
