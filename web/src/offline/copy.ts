/** Saves, renews and removes the course's offline copy. */

import { siteRoot } from "../site.ts";
import { addressOf, cacheNames, cachePrefix, findSaved, LIST, SEAL, WORKER } from "./names.ts";

const AT_ONCE = 4;
/** A connection that hangs must come to an end too. */
const PATIENCE_MS = { list: 10_000, file: 600_000 };
const root = siteRoot();

/** What kodizi/site/offline.py writes. */
export interface List {
  version: string;
  files: [path: string, size: number, digest: string][];
}

export type Saved = List & { at: number };

export function sizeOf({ files }: List): number {
  return files.reduce((sum, [, size]) => sum + size, 0);
}

export async function publishedList(): Promise<List> {
  return (await download(root + LIST, PATIENCE_MS.list)).json();
}

export async function savedList(): Promise<Saved | undefined> {
  return (await findSaved(root, root + SEAL))?.json();
}

/** Fetches only what is missing or has changed. The old copy stays until the new one is whole. */
export async function saveCopy(onProgress: (share: number) => void): Promise<void> {
  await navigator.locks.request(cachePrefix(root), async () => {
    await fill(onProgress);
    await navigator.serviceWorker.register(root + WORKER, { scope: root });
    await navigator.serviceWorker.ready;
  });
}

/** Like `saveCopy`, but never brings back a copy that was removed. */
export async function renewCopy({ version }: List): Promise<void> {
  await navigator.locks.request(cachePrefix(root), async () => {
    const saved = await savedList();
    if (saved && saved.version !== version) await fill(() => {});
  });
}

export async function removeCopy(): Promise<void> {
  await navigator.locks.request(cachePrefix(root), async () => {
    await (await ownRegistration())?.unregister();
    for (const name of await cacheNames(root)) await caches.delete(name);
  });
}

export async function ownRegistration(): Promise<ServiceWorkerRegistration | undefined> {
  const registration = await navigator.serviceWorker.getRegistration(root);
  return registration?.active?.scriptURL === root + WORKER ? registration : undefined;
}

async function fill(onProgress: (share: number) => void): Promise<void> {
  const list = await publishedList();
  const name = cachePrefix(root) + list.version;
  const cache = await caches.open(name);
  const digests = new Map((await savedList())?.files.map(([path, , digest]) => [path, digest]));
  const total = sizeOf(list);
  let done = 0;
  const advance = (bytes: number) => {
    done += bytes;
    onProgress(Math.min(done / total, 1));
  };
  const queue = list.files.values();
  const work = async () => {
    for (const [path, size, digest] of queue) {
      const address = addressOf(root, path);
      const old = digests.get(path) === digest ? await findSaved(root, address) : undefined;
      const known = (await cache.match(address)) ?? old;
      await cache.put(address, await copyOf(known ?? (await download(address)), size, advance));
    }
  };
  const results = await Promise.allSettled(Array.from({ length: AT_ONCE }, work));
  for (const result of results) if (result.status === "rejected") throw result.reason;
  if ((await publishedList()).version !== list.version) return fill(onProgress); // just rebuilt
  await cache.put(root + SEAL, new Response(JSON.stringify({ ...list, at: Date.now() })));
  for (const other of await cacheNames(root)) if (other !== name) await caches.delete(other);
}

/** A fresh response: one that was redirected could not answer a navigation. */
async function copyOf(
  response: Response,
  size: number,
  advance: (bytes: number) => void,
): Promise<Response> {
  if (!size) return response;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      advance(chunk.length);
      stream.enqueue(chunk);
    },
  });
  const body = await new Response(response.body?.pipeThrough(counter)).blob();
  const type = response.headers.get("Content-Type") ?? "application/octet-stream";
  return new Response(body, { headers: { "Content-Type": type } });
}

async function download(address: string, patience = PATIENCE_MS.file): Promise<Response> {
  const signal = AbortSignal.timeout(patience);
  // "no-store" also tells the service worker that the old copy must not answer.
  const response = await fetch(address, { cache: "no-store", signal });
  if (!response.ok) throw new Error(`${address}: status ${response.status}`);
  return response;
}
