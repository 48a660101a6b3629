/** Turns links to the glossary into tooltips, for mouse, touch and keyboard. */

import { onEveryPage } from "../shared/pages.ts";
import { Tooltip } from "./tooltip.ts";

// Long enough to cross a term without opening it, and to move from a term to its tooltip.
const HOVER_DELAY = 250;

const tooltip = new Tooltip();
let timer: ReturnType<typeof setTimeout> | undefined;
let isTouch = false;

function termAt(event: Event): HTMLAnchorElement | null {
  return event.target instanceof Element ? event.target.closest("a.kz-term") : null;
}

// Only a pointer that moves opens one: a new slide can bring a term under a mouse at rest.
let hovered: Element | null = null;
addEventListener("pointermove", (event) => {
  const term = termAt(event);
  if (event.pointerType === "touch" || term === hovered) return;
  hovered = term;
  if (term) {
    clearTimeout(timer);
    timer = setTimeout(() => tooltip.show(term), HOVER_DELAY);
  }
});

addEventListener("pointerover", (event) => {
  if (event.pointerType === "touch") return;
  clearTimeout(timer);
  hovered = null;
  const isAway = termAt(event) !== tooltip.term && !tooltip.holds(event.target);
  if (tooltip.term && isAway && !tooltip.term.matches(":focus-visible")) {
    timer = setTimeout(() => tooltip.hide(), HOVER_DELAY);
  }
});

addEventListener("pointerdown", (event) => {
  isTouch = event.pointerType === "touch";
  if (!termAt(event) && !tooltip.holds(event.target)) tooltip.hide();
});

addEventListener("focusin", (event) => {
  const term = termAt(event);
  if (term?.matches(":focus-visible")) tooltip.show(term);
  else if (!term && !tooltip.holds(event.target)) tooltip.hide();
});

addEventListener("keydown", (event) => {
  isTouch = false;
  if (event.key === "Escape") tooltip.hide();
});

// A finger cannot hover, so its tap shows the definition. Capturing comes before instant navigation.
addEventListener(
  "click",
  async (event) => {
    const term = termAt(event);
    if (!term || !isTouch) return;
    event.preventDefault();
    event.stopPropagation();
    if (term === tooltip.term) tooltip.hide();
    else if (!(await tooltip.show(term))) location.assign(term.href);
  },
  { capture: true },
);

addEventListener("resize", () => tooltip.place());
onEveryPage(() => tooltip.hide());
