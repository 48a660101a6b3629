/** A shared link is the page's address with `#<the app's name>=<text>`. */

import { element } from "../shared/dom.ts";
import { dropFragment } from "../shared/pages.ts";
import { recall, remember } from "../shared/tab-memory.ts";
import { t } from "./messages.ts";
import type { Notices } from "./notices.ts";
import { linkOf, type Request } from "./requests.ts";

/**
 * Takes this app's link out of the address, so that it applies once. Anyone may have written it.
 * The tab remembers it until the app has answered, since a reload may come first.
 */
export function takeLink(name: string, isNewPage: boolean): Request | undefined {
  const item = `link ${name}`;
  // Without its "=", the fragment is a heading that has the app's name.
  const given = location.hash.includes("=")
    ? new URLSearchParams(location.hash.slice(1)).get(name)
    : null;
  if (given !== null) dropFragment();
  const text = given ?? (isNewPage ? recall(item) : null);
  if (text === null) return undefined;
  remember(item, text);
  return { ...linkOf(text), onAnswer: () => remember(item, null) };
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
