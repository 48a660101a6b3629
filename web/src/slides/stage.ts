/**
 * reveal.js: the current slide, the overview, swipes and the black screen. It lives in a shadow
 * root and gets the slides through slots, because it would restyle the page and take any
 * <section> inside a slide for another slide.
 */

import Reveal from "reveal.js";
import revealStyle from "reveal.js/reveal.css" with { type: "text" };
import { element } from "../shared/dom.ts";
import type { Slide } from "./slide.ts";

const STYLE = `
  .reveal.reveal-viewport { background: none; color: inherit; line-height: inherit; }
  .reveal .slides { text-align: start; }
  .reveal .slides section { height: 100%; padding: 0; }
  .reveal .progress { color: var(--kz-accent); background: none; }
  .reveal.overview .slides section:not(.stack) { outline: 6px solid var(--kz-border); }
  .reveal.overview .slides section.present:not(.stack) { outline: 18px solid var(--kz-accent); }
  .reveal .resume-button { display: none; }
`;

export class Stage {
  readonly element = element("div", { class: "kz-stage" });
  readonly #root = this.element.attachShadow({ mode: "open" });
  readonly #holder = element("div", { class: "slides" });
  readonly #frame = element("div", { class: "reveal" }, this.#holder);
  readonly #frames: HTMLElement[] = [];
  readonly reveal = new Reveal(this.#frame, {
    embedded: true,
    // Slides are sized in rem. A transform would blur them and mislead widgets that measure.
    width: "100%",
    height: "100%",
    margin: 0,
    minScale: 1,
    maxScale: 1,
    center: false,
    controls: false,
    keyboard: false,
    navigationMode: "linear",
    transition: "none",
    respondToHashChanges: false,
    postMessage: false,
    scrollActivationWidth: 0,
    hideInactiveCursor: false,
  });

  /** Until `start`, the element simply shows its children, to be measured. */
  constructor() {
    this.#root.append(element("slot"));
  }

  async start(slides: Slide[], onChange: () => void): Promise<void> {
    // In the overview, each h2 is a column.
    let column = element("section");
    for (const [index, slide] of slides.entries()) {
      const isNew = slide.heading !== slides[index - 1]?.heading && slide.heading.tagName !== "H3";
      if (isNew || !index) column = this.#holder.appendChild(element("section"));
      slide.element.slot = String(index);
      const frame = element("section", {}, element("slot", { name: slide.element.slot }));
      this.#frames.push(column.appendChild(frame));
    }
    this.#root.replaceChildren(element("style", {}, revealStyle, STYLE), this.#frame);
    await this.reveal.initialize();
    for (const type of ["slidechanged", "overviewshown", "overviewhidden", "paused", "resumed"]) {
      this.reveal.on(type, onChange);
    }
  }

  get index(): number {
    return Math.max(0, this.#frames.indexOf(this.reveal.getCurrentSlide()));
  }

  go(index: number): void {
    const { h, v } = this.reveal.getIndices(this.#frames[index]);
    this.reveal.slide(h, v ?? 0);
  }
}
