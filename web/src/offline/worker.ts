/** The service worker. The saved copy answers only when the server cannot, or is too slow. */

import { addressOf, findSaved } from "./names.ts";

interface WorkerEvent {
  request: Request;
  respondWith(response: Promise<Response>): void;
  waitUntil(work: Promise<void>): void;
}

const worker = self as unknown as {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};
const root = worker.registration.scope;
/** These are named after their content, so they cannot go stale. */
const IMMUTABLE = /^assets\/kodizi(-course)?\//;
const PATIENCE_MS = 3000;
/** After one wait in vain, a page's many other files must not each wait again. */
const PAUSE_MS = 15_000;

let pausedUntil = 0;

async function answer(request: Request): Promise<Response> {
  const path = new URL(request.url).pathname.slice(new URL(root).pathname.length);
  const isFolder = await saved(`${path}/`);
  const copy = isFolder ? Response.redirect(`${root}${path}/`) : await saved(path);
  // Asking the server each time also gets past the host's own ten minutes of caching.
  if (!copy) return fetch(request, { cache: "no-cache" });
  const isPaused = Date.now() < pausedUntil && request.mode !== "navigate";
  if (IMMUTABLE.test(path) || isPaused) return copy;
  const waiting = new AbortController();
  const timer = setTimeout(() => waiting.abort(), PATIENCE_MS);
  try {
    const response = await fetch(request, { cache: "no-cache", signal: waiting.signal });
    await response.clone().blob(); // a connection can also hang after the headers
    pausedUntil = 0;
    return response.status < 500 ? response : copy;
  } catch {
    if (waiting.signal.aborted) pausedUntil = Date.now() + PAUSE_MS;
    return copy;
  } finally {
    clearTimeout(timer);
  }
}

async function saved(path: string): Promise<Response | undefined> {
  try {
    return await findSaved(root, addressOf(root, decodeURIComponent(path)));
  } catch {
    return undefined; // a malformed address, or storage that fails: the network decides
  }
}

worker.addEventListener("install", (event) => event.waitUntil(worker.skipWaiting()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => {
  const { method, url, cache } = event.request;
  if (cache === "no-store") return; // the page is making a new copy
  if (method === "GET" && url.startsWith(root)) event.respondWith(answer(event.request));
});
