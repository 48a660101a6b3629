/**
 * Keeps Python's files, decoded, in Cache Storage. The HTTP cache forgets them when it is emptied,
 * and whenever a host such as GitHub Pages gives every file a new ETag.
 *
 * It only saves time: where storage is missing, full, blocked or damaged, it holds nothing.
 */

export type Bytes = Uint8Array<ArrayBuffer>;

/** A published file's name has the start of its decoded content's SHA-256. */
const HASH = /^[^?]*\b([0-9a-f]{10,})\.[\w.]+$/;
const CHECKSUM = "X-SHA-256";
/** Some browsers never answer while their storage is locked. */
const PATIENCE_MS = 10_000;

export class Store {
  #isSilent = false;

  /** `inUse` gives the addresses that belong here; without it, nothing is written. */
  constructor(
    private readonly name: string,
    private readonly inUse?: () => string[],
  ) {}

  async read(url: string): Promise<Bytes | undefined> {
    const response = this.inUse?.().includes(url) === false ? undefined : await this.#find(url);
    const buffer = await response?.arrayBuffer().catch(() => undefined);
    const bytes = buffer && new Uint8Array(buffer);
    return bytes && (await hashOf(bytes)) === response?.headers.get(CHECKSUM) ? bytes : undefined;
  }

  async write(url: string, bytes: Bytes): Promise<void> {
    const inUse = this.inUse?.() ?? [];
    if (!inUse.includes(url)) return;
    try {
      const cache = await caches.open(this.name);
      const hash = await hashOf(bytes);
      // A host may answer with a page of its own.
      if (!hash.startsWith(HASH.exec(url)?.[1] ?? "")) return;
      // First, so that an old runtime makes room for the new one.
      for (const old of await cache.keys()) if (!inUse.includes(old.url)) await cache.delete(old);
      await cache.put(url, new Response(bytes, { headers: { [CHECKSUM]: hash } }));
    } catch {} // the next visit downloads it again
  }

  /** It makes no cache, so reading leaves no trace in the browser. */
  async #find(url: string): Promise<Response | undefined> {
    if (this.#isSilent) return undefined;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const silence = new Promise<undefined>((resolve) => {
      timer = setTimeout(() => {
        this.#isSilent = true;
        resolve(undefined);
      }, PATIENCE_MS);
    });
    try {
      return await Promise.race([caches.match(url, { cacheName: this.name }), silence]);
    } catch {
      return undefined;
    } finally {
      clearTimeout(timer);
    }
  }
}

async function hashOf(bytes: Bytes): Promise<string> {
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
