/** Shows a term's entry, which it takes from the glossary page itself. */

import catalogue from "../../../src/kodizi/messages/glossary.json" with { type: "json" };
import { element } from "../shared/dom.ts";
import { translator } from "../shared/translate.ts";

const t = translator(catalogue);
const MARGIN = 8;

export class Tooltip {
  term: HTMLAnchorElement | undefined;
  readonly #box = element("div", { id: "kz-tooltip", class: "md-typeset", role: "tooltip" });
  #glossary: Promise<Document> | undefined;

  /** False if the entry cannot be had. */
  async show(term: HTMLAnchorElement): Promise<boolean> {
    if (term === this.term) return true;
    this.hide();
    this.term = term;
    const entry = await this.#entry(term).catch(() => {
      this.#glossary = undefined;
      return null;
    });
    if (term !== this.term) return true;
    if (!entry) {
      this.hide();
      return false;
    }
    // The term itself is the keyboard's way to the glossary.
    const more = element("a", { href: term.href, tabindex: -1, class: "kz-term-more" }, t("open"));
    this.#box.replaceChildren(entry, more);
    document.body.append(this.#box);
    term.setAttribute("aria-describedby", this.#box.id);
    this.place();
    return true;
  }

  hide(): void {
    this.term?.removeAttribute("aria-describedby");
    this.term = undefined;
    this.#box.remove();
  }

  holds(target: EventTarget | null): boolean {
    return target instanceof Node && this.#box.contains(target);
  }

  /** Below the term if there is room, else above it, and never over it. */
  place(): void {
    if (!this.term) return;
    const term = this.term.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height } = this.#box;
    const room = document.documentElement.clientWidth;
    const left = Math.max(MARGIN, Math.min(term.left, room - width - MARGIN));
    const isAbove = term.bottom + height + MARGIN > innerHeight && term.top > height + MARGIN;
    const top = isAbove ? term.top - height - MARGIN / 2 : term.bottom + MARGIN / 2;
    this.#box.style.left = `${left + scrollX}px`;
    this.#box.style.top = `${top + scrollY}px`;
  }

  async #entry(term: HTMLAnchorElement): Promise<HTMLElement | null> {
    this.#glossary ??= fetchPage(term.href);
    let part = (await this.#glossary).getElementById(term.hash.slice(1)) as Element | null;
    if (!part) return null;
    const entry = element("dl");
    while (part && !(part.tagName === "DT" && entry.querySelector("dd"))) {
      entry.append(part.cloneNode(true));
      part = part.nextElementSibling;
    }
    for (const named of entry.querySelectorAll("[id]")) named.removeAttribute("id");
    for (const link of entry.querySelectorAll("a")) {
      link.href = new URL(link.getAttribute("href") ?? "", term.href).href;
      link.tabIndex = -1;
    }
    for (const image of entry.querySelectorAll("img")) {
      image.src = new URL(image.getAttribute("src") ?? "", term.href).href;
    }
    return entry;
  }
}

async function fetchPage(url: string): Promise<Document> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(response.statusText);
  return new DOMParser().parseFromString(await response.text(), "text/html");
}
