/** A course's entries in localStorage: one item each, so that tabs write past each other. */

import { recall, remember } from "../shared/tab-memory.ts";
import { site, siteRoot } from "../site.ts";
import { type Entry, isEntry } from "./entry.ts";

const FORMAT = 1;
/** Sent on the window when saved work has changed, in this tab or another. */
export const CHANGED = "kodizi-work";

/** What the browser refused to store. It lasts as long as the tab, and can be exported. */
const unsaved = new Map<string, string>(JSON.parse(recall("unsaved") ?? "[]"));

export class Store {
  constructor(readonly course = site().course) {}

  /** The courses that have work at this site's path: more than one after a renaming. */
  static courses(): string[] {
    const names = itemNames().filter((name) => name.startsWith(sitePrefix()));
    const courses = names.map((name) => name.slice(sitePrefix().length).split(" ")[0]);
    return [...new Set(courses)].map(decodeURIComponent);
  }

  get(key: string): Entry | undefined {
    const name = this.#name(key);
    try {
      const entry = JSON.parse(unsaved.get(name) ?? localStorage.getItem(name) ?? "null");
      return isEntry(entry) ? entry : undefined;
    } catch {
      return undefined;
    }
  }

  all(): Entry[] {
    const prefix = this.#name("");
    const names = itemNames().filter((name) => name.startsWith(prefix));
    return names.flatMap((name) => this.get(name.slice(prefix.length)) ?? []);
  }

  isUnsaved(key: string): boolean {
    return unsaved.has(this.#name(key));
  }

  put(entry: Entry): void {
    unsaved.set(this.#name(entry.key), JSON.stringify(entry));
    for (const [name, text] of unsaved) {
      try {
        localStorage.setItem(name, text);
        unsaved.delete(name);
      } catch {} // `isUnsaved` tells, and the next write tries again
    }
    announce();
  }

  /** Stores all of them, or else none and returns false. */
  putAll(entries: Entry[]): boolean {
    const before: [string, string | null][] = [];
    try {
      for (const entry of entries) {
        const name = this.#name(entry.key);
        const old = localStorage.getItem(name);
        localStorage.setItem(name, JSON.stringify(entry));
        before.unshift([name, old]);
      }
    } catch {
      for (const [name, old] of before) {
        if (old === null) localStorage.removeItem(name);
        else localStorage.setItem(name, old);
      }
      return false;
    }
    for (const [name] of before) unsaved.delete(name);
    announce();
    return true;
  }

  remove(keys: string[]): void {
    for (const name of keys.map((key) => this.#name(key))) {
      unsaved.delete(name);
      if (itemNames().includes(name)) localStorage.removeItem(name);
    }
    announce();
  }

  /** False if the browser's storage is full or blocked. */
  get isWritable(): boolean {
    try {
      localStorage.setItem("kodizi-probe", "x".repeat(1000));
      localStorage.removeItem("kodizi-probe");
      return !unsaved.size;
    } catch {
      return false;
    }
  }

  #name(key: string): string {
    return `${sitePrefix()}${encodeURIComponent(this.course)} ${key}`;
  }
}

export function announce(): void {
  remember("unsaved", unsaved.size ? JSON.stringify([...unsaved]) : null);
  dispatchEvent(new Event(CHANGED));
}

function sitePrefix(): string {
  return `kodizi ${FORMAT} ${new URL(siteRoot()).pathname} `;
}

function itemNames(): string[] {
  try {
    return [...new Set([...Object.keys(localStorage), ...unsaved.keys()])];
  } catch {
    return [...unsaved.keys()];
  }
}
