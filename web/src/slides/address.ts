/** A slide's address. It names a block, not a number: where slides end depends on the screen. */

export interface Address {
  /** A heading's id, or "" for the page's start. */
  heading: string;
  /** Counted from 0 below that heading. */
  block: number;
}

export const START: Address = { heading: "", block: 0 };
/** No heading has this id. */
export const END: Address = { heading: "*", block: 0 };

export function addressIn(hash: string): Address | undefined {
  const match = /^#slide:([^/]*)(?:\/(\d+))?$/.exec(hash);
  if (!match) return undefined;
  // Unlike decodeURIComponent, this takes a link that was cut short.
  const heading = new URLSearchParams(`id=${match[1]}`).get("id") ?? "";
  return { heading, block: Number(match[2] ?? 0) };
}

export function hashOf({ heading, block }: Address): string {
  return `#slide:${encodeURIComponent(heading)}${block ? `/${block}` : ""}`;
}

/** The page's content, unless it is a notebook or its author has switched slides off. */
export function lectureIn(page: Document): HTMLElement | null {
  const off = "[data-no-slides], .kz-download";
  return page.querySelector(`article.md-content__inner:has(h2):not(:has(${off}))`);
}
