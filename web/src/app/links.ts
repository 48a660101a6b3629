/** A shared link is the page's address with `#<the app's name>=<text>`. */

import { element } from "../shared/dom.ts";
import { dropFragment } from "../shared/pages.ts";
import { recall, remember } from "../shared/tab-memory.ts";
import { t } from "./messages.ts";
import type { Notices } from "./notices.ts";
import { linkOf, type Request } from "./requests.ts";

/** Takes the app's text out of the address, so that it applies once. Anyone may have written it. */
export function takeLink(name: string): string | null {
  // Without "=", the fragment is a heading that has the app's name.
  if (!location.hash.includes("=")) return null;
  const text = new URLSearchParams(location.hash.slice(1)).get(name);
  if (text !== null) dropFragment();
  return text;
}

/** The tab remembers a link until the app has answered, since a reload may come first. */
export function requestFor(name: string, text: string): Request {
  remember(`link ${name}`, text);
  return { ...linkOf(text), onAnswer: () => remember(`link ${name}`, null) };
}

export function unansweredLink(name: string): string | null {
  return recall(`link ${name}`);
}

export async function share(name: string, text: string, notices: Notices): Promise<void> {
  const url = new URL(location.href);
  url.hash = new URLSearchParams({ [name]: text }).toString();
  const attributes = { class: "kz-field", readonly: true, "aria-label": t("link") };
  const field = element("input", { ...attributes, value: url.href });
  field.addEventListener("focus", () => field.select());
  try {
    await navigator.clipboard.writeText(url.href);
    notices.tell(t("link_copied"), "note", field);
  } catch {
    notices.tell(t("link_to_copy"), "note", field);
    field.focus();
  }
}
