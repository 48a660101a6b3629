import type { Step } from "../protocol.ts";
import { t } from "./messages.ts";
import { reveal, scrollable } from "./scroll.ts";
import type { Timeline } from "./timeline.ts";

/** Marks lines in a `.kz-listing`, whose children are its lines. */
export class ListingView {
  #marked: HTMLElement[] = [];
  #current: HTMLElement[] = [];

  constructor(
    readonly element: HTMLElement,
    public listing: HTMLElement,
  ) {
    scrollable(element, t("code"));
  }

  replace(listing: HTMLElement): void {
    this.listing.replaceWith(listing);
    this.listing = listing;
  }

  /** `errorLine` takes the place of the step's own lines. */
  draw(timeline: Timeline, index: number, errorLine: number): void {
    for (const line of this.#marked) {
      line.removeAttribute("data-mark");
      line.removeAttribute("aria-current");
    }
    this.#marked = [];
    const step = timeline.steps[index];
    const waiting = timeline.frameAt(index)?.callerLine ?? 0;
    this.#mark(waiting, waiting, "waiting");
    this.#current = errorLine
      ? this.#mark(errorLine, errorLine, "error")
      : this.#mark(step.line, step.last ?? step.line, markOf(step));
    this.#current[0]?.setAttribute("aria-current", "step");
  }

  place(): void {
    const [first] = this.#current;
    if (first && !this.listing.hidden) reveal(this.element, first, this.#current.at(-1));
  }

  #mark(first: number, last: number, mark: string): HTMLElement[] {
    const lines: HTMLElement[] = [];
    for (let number = first; number <= Math.min(last, this.listing.children.length); number++) {
      const line = this.listing.children[number - 1];
      if (line instanceof HTMLElement) lines.push(line);
    }
    for (const line of lines) line.dataset.mark = mark;
    this.#marked.push(...lines);
    return lines;
  }
}

function markOf(step: Step): string {
  return step.event === "exception" ? "error" : "ran";
}
