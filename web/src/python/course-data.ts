/** Fetches the packs of data that programs have asked for. */

import { namedIn, withNeighbours } from "./data-choice.ts";
import type { Pack } from "./data-index.ts";
import type { ArchiveDownload, Downloads } from "./downloads.ts";
import type { Archive } from "./interpreter.ts";
import { LoadError } from "./load-error.ts";

/** A job that found a pack missing. Its `id` stays the same when it starts over. */
interface Asker {
  id: string;
  had: Archive[];
}

export class CourseData {
  readonly #indexes = new Map<string, Pack[]>();
  /** What the next start must have. If one of them fails, no other job waits for it again. */
  #wanted: ArchiveDownload[] = [];
  readonly #arrived = new Map<string, Archive>();
  #asked = { id: "", bytes: 0 };

  constructor(private readonly downloads: Downloads) {}

  /** All the packs that are here, once those that were asked for or that `code` names are too. */
  async fetch(archives: ArchiveDownload[], code: string): Promise<Archive[]> {
    const wanted = this.#wanted.splice(0);
    const named = code ? namedIn(code, await this.#packs(archives).catch(() => [])) : [];
    const guessed = named.map((pack) => this.#fetch(located(pack, archives)).catch(() => {}));
    await Promise.all([...wanted.map((file) => this.#fetch(file)), ...guessed]);
    return [...this.#arrived.values()];
  }

  /** False unless `url` is a pack that the program lacked. A program can send any text. */
  async ask(archives: ArchiveDownload[], url: string, { id, had }: Asker): Promise<boolean> {
    const all = await this.#packs(archives);
    const absent = all.filter((each) => !had.some(({ pack }) => pack === each.url));
    const missing = absent.find((pack) => pack.url === url);
    if (!missing) return false;
    if (this.#asked.id !== id) this.#asked = { id, bytes: 0 };
    for (const pack of withNeighbours(missing, absent, this.#asked.bytes)) {
      this.#wanted.push(located(pack, archives));
      this.#asked.bytes += pack.size;
    }
    return true;
  }

  async #fetch(file: ArchiveDownload): Promise<void> {
    this.#arrived.set(file.url, await this.downloads.archive(file));
  }

  async #packs(archives: ArchiveDownload[]): Promise<Pack[]> {
    for (const file of archives.filter(({ url }) => !this.#indexes.has(url))) {
      // Its unzipping code is kept out of the page's bundle.
      const { packsOf } = await import("./data-index.ts").catch((cause) => {
        throw new LoadError(String(cause), { cause });
      });
      this.#indexes.set(file.url, packsOf((await this.downloads.archive(file)).bytes));
    }
    return archives.flatMap(({ url }) => this.#indexes.get(url) ?? []);
  }
}

/** A course's archives are all in one folder. */
function located({ url, size }: Pack, [archive]: ArchiveDownload[]): ArchiveDownload {
  return { url: new URL(url, archive.url).href, size, into: "", pack: url };
}
