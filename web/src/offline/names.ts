/** What the page and the service worker both know about a saved copy. */

export const WORKER = "kodizi-offline.js";
export const LIST = "kodizi-offline.json";
/** The list, as the last file to go into a cache: only a whole copy has it. */
export const SEAL = "kodizi-offline-saved.json";

export function cachePrefix(root: string): string {
  return `kodizi-offline ${root} `;
}

/** One spelling for each file, however a link escapes it or names its folder. */
export function addressOf(root: string, path: string): string {
  const parts = path.replace(/(^|\/)index\.html$/, "$1").split("/");
  return root + parts.map(encodeURIComponent).join("/");
}

export async function cacheNames(root: string): Promise<string[]> {
  return (await caches.keys()).filter((name) => name.startsWith(cachePrefix(root)));
}

/** Looks in the newest whole copy. */
export async function findSaved(root: string, address: string): Promise<Response | undefined> {
  for (const cacheName of (await cacheNames(root)).reverse()) {
    if (await caches.match(root + SEAL, { cacheName })) return caches.match(address, { cacheName });
  }
}
