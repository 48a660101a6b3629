/**
 * What starting Python and importing the runtime change in memory. Writing it into a new
 * interpreter takes a small part of the time that those take.
 *
 * It is taken before any job, so it holds nothing of a student's. Hashes are not randomised, and
 * the worker seeds the random numbers anew.
 */

import type { Bytes } from "./store.ts";

/** In 32-bit words. A snapshot is a series of blocks, each preceded by its place. */
const BLOCK = 4096;

export function changes(before: Uint32Array, after: Uint32Array): Bytes {
  const places: number[] = [];
  for (let place = 0; place < after.length; place += BLOCK) {
    let at = place;
    while (at < place + BLOCK && after[at] === before[at]) at++;
    if (at < place + BLOCK) places.push(place);
  }
  const words = new Uint32Array(places.length * (1 + BLOCK));
  places.forEach((place, index) => {
    words[index * (1 + BLOCK)] = place;
    words.set(after.subarray(place, place + BLOCK), index * (1 + BLOCK) + 1);
  });
  return new Uint8Array(words.buffer);
}

export function applyChanges(snapshot: Bytes, memory: Uint32Array): void {
  const words = new Uint32Array(snapshot.buffer);
  for (let at = 0; at < words.length; at += 1 + BLOCK) {
    memory.set(words.subarray(at + 1, at + 1 + BLOCK), words[at]);
  }
}
