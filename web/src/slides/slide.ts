/** One slide, and the search for an arrangement in which its blocks fit. */

import { element } from "../shared/dom.ts";
import type { Address } from "./address.ts";

/** In rem. Figures' text and tables shrink with it, and below the last they would be too small. */
const FIGURE_WIDTHS = [27, 24, 21, 19, 17];
const PICTURE = "figure, img, table, .kz-side-by-side, .highlight";
/** These grow as they are used, so nothing comes below them. */
const GROWING = "kodizi-trace, kodizi-cell, kodizi-app, kodizi-exercise";
const STEPPED = "kodizi-steps, kodizi-trace, :scope > details";

type Stepped = Element & { advance(direction: 1 | -1): boolean };

export class Slide {
  readonly body = element("div", { class: "kz-slide-body" });
  readonly element = element("div", { class: "kz-slide", inert: true });
  readonly notes: HTMLElement[] = [];
  readonly title: HTMLElement;

  constructor(
    readonly heading: HTMLElement,
    readonly address: Address,
    title?: string,
  ) {
    this.title = heading.cloneNode(true) as HTMLElement;
    this.title.removeAttribute("id");
    this.title.querySelector(".headerlink")?.remove();
    if (title) this.title.textContent = title;
    this.element.append(this.title, this.body);
    this.element.toggleAttribute("data-cover", heading.tagName === "H1" && !address.block);
  }

  get blocks(): Element[] {
    return [...this.body.children];
  }

  get parts(): (Stepped | HTMLDetailsElement)[] {
    return [...this.body.querySelectorAll<Stepped | HTMLDetailsElement>(STEPPED)];
  }

  get isClosed(): boolean {
    return this.body.lastElementChild?.matches(GROWING) ?? false;
  }

  /** Moves the first reveal, trace or folded box that can still move that way. */
  advance(direction: 1 | -1): boolean {
    const { parts } = this;
    if (direction < 0) parts.reverse();
    for (const part of parts.filter((each) => each.getClientRects().length)) {
      if ("advance" in part) {
        if (part.advance(direction)) return true;
      } else if (part.open !== direction > 0) {
        part.open = direction > 0;
        return true;
      }
    }
    return false;
  }

  /** Takes the arrangement with the largest figures that fits. Prose never shrinks. */
  arrange(): boolean {
    const isScalable = this.body.querySelector("figure, img, table");
    const widths = isScalable ? FIGURE_WIDTHS : FIGURE_WIDTHS.slice(-1);
    const layouts = this.#layouts();
    // What a reader can unfold must have room too.
    const folded = this.body.querySelectorAll<HTMLDetailsElement>(":scope > details:not([open])");
    for (const details of folded) details.open = true;
    const fits = widths.some((width) => layouts.some((layout) => this.#try(layout, width)));
    if (!fits) this.#try("stack", widths[widths.length - 1]);
    for (const details of folded) details.open = false;
    return fits;
  }

  #layouts(): string[] {
    const { blocks } = this;
    if (blocks.some((block) => block.matches("kodizi-steps"))) {
      return ["stack", "wide-steps", ...(blocks.length > 1 ? [] : ["single-steps"])];
    }
    const pictures = blocks.filter((b) => b.matches(PICTURE) || b.querySelector(PICTURE));
    if (this.isClosed || pictures.length !== 1 || blocks.length < 2) return ["stack"];
    const index = blocks.indexOf(pictures[0]);
    // The picture keeps its place in the reading order.
    const side = index === 0 ? "picture-left" : "picture-right";
    this.body.style.setProperty("--kz-texts", String(blocks.length - 1));
    for (const block of blocks) block.toggleAttribute("data-picture", block === pictures[0]);
    return ["stack", side];
  }

  #try(layout: string, figureWidth: number): boolean {
    this.body.dataset.layout = layout;
    this.body.style.setProperty("--kz-figure-width", `${figureWidth}rem`);
    const scrolling = ".kz-table, .md-typeset__scrollwrap, pre > code, kodizi-steps";
    const boxes = [this.body, ...this.body.querySelectorAll(scrolling)];
    const frames = [this.body, ...this.blocks.filter((block) => block.matches(GROWING))];
    return (
      frames.every((box) => box.scrollHeight <= box.clientHeight + 1) &&
      boxes.every((box) => !box.clientWidth || box.scrollWidth <= box.clientWidth + 1)
    );
  }
}
