/** The service worker. The saved copy answers only when the server cannot. */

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

async function answer(request: Request): Promise<Response> {
  const path = new URL(request.url).pathname.slice(new URL(root).pathname.length);
  const immutable = IMMUTABLE.test(path) && (await saved(path));
  if (immutable) return immutable;
  // Asking the server each time also gets past the host's own ten minutes of caching.
  const response = await fetch(request, { cache: "no-cache" }).catch(() => Response.error());
  if (response.type !== "error" && response.status < 500) return response;
  if (await saved(`${path}/`)) return Response.redirect(`${root}${path}/`);
  return (await saved(path)) ?? response;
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
