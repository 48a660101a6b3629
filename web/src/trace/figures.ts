/** Figures that a run made. The code may be a student's, or come in a link, so they are cleaned. */

import type { DOMPurify } from "dompurify";
import type { Trace } from "../protocol.ts";
import { element } from "../shared/dom.ts";

const FORBID_TAGS = ["style", "form", "a", "audio", "video", "source", "track", "dialog"];
FORBID_TAGS.push("button", "input", "label", "select", "textarea", "area", "article");
/** With these, an element could leave its box, or pass for a part of the page. */
const FORBID_ATTR = ["popover", "name", "tabindex", "autofocus"];
const SETTINGS = { FORBID_TAGS, FORBID_ATTR, ALLOW_DATA_ATTR: false };
const KITS_DATA = ["data-style", "data-mark"];
const ADDRESSES = new Set(["src", "srcset", "href", "xlink:href", "background", "poster"]);
/** In a style or a paint, any of these could fetch from another host. */
const FETCHES = /url\((?!#)|image-set|\\/i;
const MOST_KEPT = 50;

let cleaner: DOMPurify | undefined;
const cleaned = new Map<string, HTMLElement>();

/** The drawings that were made with the site, by the author's own code. They need no cleaning. */
const built = new Set<string>([""]);

export function trustDrawings({ steps }: Trace): void {
  for (const { drawing } of steps) if (drawing) built.add(drawing);
}

export function hasUntrustedDrawings({ steps }: Trace): boolean {
  return steps.some(({ drawing = "" }) => !built.has(drawing));
}

export function isCleanerLoaded(): boolean {
  return cleaner !== undefined;
}

export async function loadCleaner(): Promise<void> {
  const { default: create } = await import("dompurify");
  if (cleaner) return;
  cleaner = create(window);
  cleaner.addHook("uponSanitizeAttribute", (_, attribute) => {
    const { attrName, attrValue } = attribute;
    const isLocal = ADDRESSES.has(attrName)
      ? attrName !== "srcset" && /^(#|data:image\/)/.test(attrValue)
      : attrName.startsWith("aria-") || !FETCHES.test(attrValue);
    if (!isLocal) attribute.keepAttr = false;
  });
}

/** Empty until `loadCleaner` has finished. */
export function cleanFigure(html: string): HTMLElement {
  if (built.has(html))
    return Object.assign(element("div", { class: "kz-drawn" }), { innerHTML: html });
  const made = cleaned.get(html) ?? element("div", { class: "kz-drawn" });
  if (cleaner && !cleaned.has(html)) {
    made.append(
      cleaner.sanitize(html, { ...SETTINGS, ADD_ATTR: KITS_DATA, RETURN_DOM_FRAGMENT: true }) ?? "",
    );
    if (cleaned.size >= MOST_KEPT) cleaned.clear();
    cleaned.set(html, made);
  }
  return made.cloneNode(true) as HTMLElement;
}
