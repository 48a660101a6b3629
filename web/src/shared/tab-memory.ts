/** Texts that outlast a reload, but not the tab. Without storage, none is remembered. */

import { siteRoot } from "../site.ts";

export function recall(name: string): string | null {
  try {
    return sessionStorage.getItem(itemName(name));
  } catch {
    return null;
  }
}

/** Null forgets. */
export function remember(name: string, text: string | null): void {
  try {
    if (text === null) sessionStorage.removeItem(itemName(name));
    else sessionStorage.setItem(itemName(name), text);
  } catch {}
}

function itemName(name: string): string {
  return `kodizi ${siteRoot()} ${name}`;
}
