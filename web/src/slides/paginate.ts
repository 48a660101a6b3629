/** Deals a page's sections onto slides, by measuring what fits on this screen. */

import type { Loans } from "./loans.ts";
import type { Section } from "./outline.ts";
import { Slide } from "./slide.ts";

/** The parts between which a block that is too tall for any slide may be cut. */
const CUTS = [
  ":scope:is(ul, ol) > li",
  ":scope.grid > :is(ul, ol) > li",
  ":scope:not(.kz-card, .kz-side-by-side) tbody > tr",
  ":scope:is(blockquote, .admonition) > :not(.admonition-title)",
  ":scope:is(dl) > *",
].map((selector) => (block: Element) => [...block.querySelectorAll(selector)]);

/** `bench` is where slides are laid out at their real size. */
export function paginate(sections: Section[], bench: HTMLElement, loans: Loans): Slide[] {
  const slides: Slide[] = [];
  for (const { heading, parts } of sections) {
    let title: string | undefined;
    const start = (block: number): Slide => {
      const made = new Slide(heading, { heading: heading.id, block }, title);
      slides.push(made);
      bench.append(made.element);
      return made;
    };
    let slide = start(0);
    for (const { element, role, index } of parts) {
      if (role === "notes") slide.notes.push(element);
      else if (role === "break") {
        title = element.dataset.slideBreak || title;
        slide = start(index);
      } else {
        if (slide.isClosed) slide = start(index);
        slide.body.append(loans.take(element));
        if (slide.arrange()) continue;
        if (slide.blocks.length > 1 || slide.element.hasAttribute("data-cover")) {
          const full = slide;
          slide = start(index);
          slide.element.removeAttribute("data-cover");
          slide.body.append(element);
          full.arrange();
        }
        for (let rest = cut(slide, loans); rest; rest = cut(slide, loans)) {
          slide = start(index);
          slide.element.removeAttribute("data-cover");
          slide.body.append(rest);
        }
      }
    }
  }
  return slides.filter((slide, index) => {
    const isSpare =
      !slide.blocks.length && !slide.notes.length && !slide.element.matches("[data-cover]");
    const hasOthers = [index - 1, index + 1].some((i) => slides[i]?.heading === slide.heading);
    if (isSpare && hasOthers) slide.element.remove();
    return slide.element.isConnected;
  });
}

/** Takes the end off a slide's only block until it fits, and returns that end. */
function cut(slide: Slide, loans: Loans): Element | undefined {
  if (slide.arrange()) return undefined;
  const [block] = slide.blocks;
  const partsOf = CUTS.find((find) => find(block).length > 1);
  if (!partsOf) return undefined;
  const parts = partsOf(block);
  const rest = block.cloneNode(true) as Element;
  const copies = partsOf(rest);
  // From the front, so that a long list costs no more to measure than a slide's worth of it.
  const spare = new DocumentFragment();
  const homes = parts.map((part) => part.parentElement);
  for (const part of parts.slice(1)) spare.append(loans.take(part));
  let kept = 1;
  for (; kept < parts.length - 1; kept++) {
    homes[kept]?.append(parts[kept]);
    if (!slide.arrange()) break;
  }
  for (const [index, copy] of copies.entries()) {
    if (index < kept) copy.remove();
    else copy.replaceWith(parts[index]);
  }
  if (rest instanceof HTMLOListElement) rest.start += kept;
  rest.removeAttribute("id");
  slide.arrange();
  return rest;
}
