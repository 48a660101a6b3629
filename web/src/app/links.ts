/** A shared link is the page's address with `#<the app's name>=<text>`. */

import { element } from "../shared/dom.ts";
import { t } from "./messages.ts";
import type { Notices } from "./notices.ts";

/** The text that the address holds for this app. Anyone may have written it. */
export function linkedText(name: string): string | null {
  return new URLSearchParams(location.hash.slice(1)).get(name);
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
