/** Fetches Python's files once each, side by side, and tells how far it has got. */

import type { Archive } from "./interpreter.ts";

export interface Download {
  url: string;
  /** As it reaches us, after the server's own compression is undone. */
  size: number;
}

/** An archive that is fetched when a program imports something in it. */
export interface ArchiveDownload extends Download {
  into: string;
}

/** Python could not be loaded. The next attempt fetches only what is missing. */
export class LoadError extends Error {}

type Maker<Made> = (body: ReadableStream) => Promise<Made>;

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
    return this.#once(file, (body) =>
      WebAssembly.compileStreaming(typed(body, "application/wasm")),
    );
  }

  /** A local address, so that later workers start without the network. */
  script(file: Download): Promise<string> {
    return this.#once(file, async (body) =>
      URL.createObjectURL(await typed(body, "text/javascript").blob()),
    );
  }

  /** A quiet download is one that nobody waits for, so it shows no progress. */
  archive(file: ArchiveDownload, { isQuiet = false } = {}): Promise<Archive> {
    const make = async (body: ReadableStream) => {
      // Gzip around a whole zip is smaller than a zip's own compression, and undone natively.
      const zip = file.url.endsWith(".zipgz")
        ? body.pipeThrough(new DecompressionStream("gzip"))
        : body;
      return { bytes: new Uint8Array(await new Response(zip).arrayBuffer()), into: file.into };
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
      const counter = new TransformStream<Uint8Array, Uint8Array>({
        transform: (chunk, stream) => {
          if (file.size && !isQuiet) this.loaded += chunk.length;
          this.onProgress();
          stream.enqueue(chunk);
        },
      });
      return await make(response.body.pipeThrough(counter));
    } catch (cause) {
      this.#started.delete(file.url);
      throw new LoadError(`${file.url}: ${cause}`, { cause });
    } finally {
      if (!isQuiet) this.#pending--;
      this.onProgress();
    }
  }
}

function typed(body: ReadableStream, type: string): Response {
  return new Response(body, { headers: { "Content-Type": type } });
}
