/** Fetches Python's files once each, side by side, and tells how far it has got. */

import type { Archive } from "./interpreter.ts";

export interface Download {
  url: string;
  /** As it reaches us, after the server's own compression is undone. */
  size: number;
}

/** An archive that is fetched when a program imports something in it. */
export type ArchiveDownload = Download & Omit<Archive, "bytes">;

/** Python could not be loaded. The next attempt fetches only what is missing. */
export class LoadError extends Error {}

type Maker<Made> = (response: Response) => Promise<Made>;

export class Downloads {
  loaded = 0;
  total = 0;
  #pending = 0;
  readonly #started = new Map<string, Promise<unknown>>();

  constructor(readonly onProgress: () => void) {}

  get isBusy(): boolean {
    return this.#pending > 0;
  }

  /** Compiles while the bytes arrive, whatever type the server gives them. */
  wasm(file: Download): Promise<WebAssembly.Module> {
    return this.#once(file, (response) =>
      WebAssembly.compileStreaming(typed(response, "application/wasm")),
    );
  }

  /** Returns a local address. */
  script(file: Download): Promise<string> {
    const make = async (response: Response) =>
      URL.createObjectURL(await typed(response, "text/javascript").blob());
    return this.#once(file, make, true);
  }

  /** A quiet download is one that nobody waits for, so it shows no progress. */
  archive(file: ArchiveDownload, { isQuiet = false } = {}): Promise<Archive> {
    const make = async (response: Response) => {
      // Gzip around a whole zip is smaller than a zip's own compression, and undone natively.
      const zip = file.url.endsWith(".bin")
        ? new Response(response.body?.pipeThrough(new DecompressionStream("gzip")))
        : response;
      return { bytes: new Uint8Array(await zip.arrayBuffer()), into: file.into, pack: file.pack };
    };
    return this.#once(file, make, isQuiet);
  }

  #once<Made>(file: Download, make: Maker<Made>, isQuiet = false): Promise<Made> {
    if (!this.#started.has(file.url)) this.#started.set(file.url, this.#fetch(file, make, isQuiet));
    return this.#started.get(file.url) as Promise<Made>;
  }

  async #fetch<Made>(file: Download, make: Maker<Made>, isQuiet: boolean): Promise<Made> {
    if (!isQuiet) {
      if (!this.#pending++) this.loaded = this.total = 0;
      this.total += file.size;
      this.onProgress();
    }
    try {
      const response = await fetch(file.url);
      if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
      if (file.size && !isQuiet) this.#count(response.clone());
      return await make(response);
    } catch (cause) {
      this.#started.delete(file.url);
      throw new LoadError(`${file.url}: ${cause}`, { cause });
    } finally {
      if (!isQuiet) this.#pending--;
      this.onProgress();
    }
  }

  /** Reads a copy, so that the bytes themselves reach their use without passing through script. */
  #count({ body }: Response): void {
    const write = (chunk: Uint8Array) => {
      this.loaded += chunk.length;
      this.onProgress();
    };
    body?.pipeTo(new WritableStream({ write })).catch(() => {}); // the original fails as well
  }
}

function typed(response: Response, type: string): Response {
  if (response.headers.get("Content-Type") === type) return response;
  return new Response(response.body, { headers: { "Content-Type": type } });
}
