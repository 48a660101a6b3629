/** Gets Python's files once each, side by side, and tells how far it has got. */

import { decoded } from "./decoding.ts";
import type { Archive } from "./interpreter.ts";
import { LoadError } from "./load-error.ts";
import type { Bytes, Store } from "./store.ts";

export interface Download {
  url: string;
  /** As it reaches us, after the server's own compression is undone. */
  size: number;
}

/** An archive that is fetched when a program imports or reads something in it. */
export type ArchiveDownload = Download & Omit<Archive, "bytes">;

export interface Settings {
  /** What relative addresses start from. */
  base: string;
  /** A page has these two. Deno reads plain files from the disk. */
  store?: Store;
  xzWorker?: string;
  onProgress?: () => void;
  /** What is not stored fails. */
  isOffline?: boolean;
}

export class Downloads {
  loaded = 0;
  total = 0;
  #pending = 0;
  readonly #started = new Map<string, Promise<unknown>>();

  constructor(private readonly settings: Settings) {}

  get isBusy(): boolean {
    return this.#pending > 0;
  }

  /** Each part has zeros where another has the bytes; see build/wasm-split.ts. */
  wasm(parts: Download[]): Promise<WebAssembly.Module> {
    return this.#once(`wasm ${parts.length}`, async () => {
      const bytes = await Promise.all(parts.map((part) => this.#bytes(part)));
      return WebAssembly.compile(bytes.reduce(overlaid));
    });
  }

  /** Returns a local address, so that later workers start without the network. */
  script(file: Download): Promise<string> {
    return this.#once(`script ${file.url}`, async () =>
      URL.createObjectURL(new Blob([await this.#bytes(file)], { type: "text/javascript" })),
    );
  }

  /** A quiet download is one that nobody waits for, so it shows no progress. */
  archive(file: ArchiveDownload, { isQuiet = false } = {}): Promise<Archive> {
    return this.#once(`archive ${file.url}`, async () => ({
      bytes: await this.#bytes(file, isQuiet),
      into: file.into,
      pack: file.pack,
    }));
  }

  #bytes({ url, size }: Download, isQuiet = false): Promise<Bytes> {
    const { base, store, isOffline } = this.settings;
    const address = new URL(url, base).href;
    return this.#once(address, async () => {
      const stored = await store?.read(address);
      if (stored) return stored;
      if (isOffline) throw new Error("not stored");
      const bytes = await (isQuiet ? this.#fetch(address) : this.#fetchCounting(address, size));
      store?.write(address, bytes);
      return bytes;
    });
  }

  #once<Made>(key: string, make: () => Promise<Made>): Promise<Made> {
    const fail = (cause: unknown) => {
      this.#started.delete(key);
      throw cause instanceof LoadError ? cause : new LoadError(`${key}: ${cause}`, { cause });
    };
    if (!this.#started.has(key)) this.#started.set(key, make().catch(fail));
    return this.#started.get(key) as Promise<Made>;
  }

  async #fetchCounting(url: string, size: number): Promise<Bytes> {
    const { onProgress } = this.settings;
    if (!this.#pending++) this.loaded = this.total = 0;
    this.total += size;
    onProgress?.();
    try {
      return await this.#fetch(url, (count) => {
        if (size) this.loaded += count;
        onProgress?.();
      });
    } finally {
      this.#pending--;
      onProgress?.();
    }
  }

  async #fetch(url: string, onPiece?: (count: number) => void): Promise<Bytes> {
    const response = await fetch(url);
    if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
    const counter = new TransformStream<Bytes, Bytes>({
      transform(piece, stream) {
        onPiece?.(piece.length);
        stream.enqueue(piece);
      },
    });
    return decoded(url, response.body.pipeThrough(counter), this.settings.xzWorker ?? "");
  }
}

function overlaid(under: Bytes, over: Bytes): Bytes {
  const both = under.slice();
  for (let at = 0; at < over.length; at++) both[at] |= over[at];
  return both;
}
