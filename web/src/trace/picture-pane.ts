/** The pane for pictures. Their code is fetched only for a trace that has any. */

import type { Board } from "../pictures/board.ts";
import { element } from "../shared/dom.ts";
import { loadFailure } from "../shared/outdated.ts";
import { t } from "./messages.ts";
import { reveal, scrollable } from "./scroll.ts";
import type { Timeline } from "./timeline.ts";

/** The size of type for which pictures are measured. */
const USUAL_TYPE = 13;

export class PicturePane {
  readonly element = scrollable(element("div", { "data-part": "pictures" }), t("pictures"));
  #timeline: Timeline | undefined;
  #board: Board | undefined;
  #size = { width: 0, height: 0 };
  #zoom = 1;

  /** `redraw` is called when the step would now look different. */
  constructor(private readonly redraw: () => void) {
    new ResizeObserver(() => {
      if (this.#measure() && this.#board) redraw();
    }).observe(this.element);
  }

  async load(timeline: Timeline): Promise<void> {
    this.#timeline = timeline;
    this.#board = undefined;
    this.element.replaceChildren();
    const { pictures } = timeline.trace;
    if (!pictures) return;
    const code = await import("../pictures/board.ts")
      .then(async ({ Board, loadLibraries }) => ({
        Board,
        kinds: await loadLibraries(timeline, pictures),
      }))
      .catch(() => undefined);
    if (timeline !== this.#timeline) return;
    if (!code) {
      this.element.append(loadFailure());
      return;
    }
    this.#board = new code.Board(this.element, timeline, pictures, code.kinds, this.redraw);
    this.#measure();
    this.redraw();
  }

  /** Returns the objects that it shows. */
  draw(step: number): ReadonlySet<number> {
    return (this.#size.width && this.#board?.draw(step, this.#size, this.#zoom)) || new Set();
  }

  place(): void {
    const busiest = this.#board?.busiest;
    if (!busiest || this.element.scrollHeight <= this.element.clientHeight) return;
    this.element.scrollTop = 0;
    if (!busiest.length) return;
    reveal(this.element, busiest[0], busiest.at(-1), 0);
    const changed = busiest[0].querySelector("[data-changed]");
    if (changed) reveal(this.element, changed);
  }

  /** Whether the size has changed. A pane that is hidden keeps the one that it had. */
  #measure(): boolean {
    const { clientWidth, offsetWidth, offsetHeight } = this.element;
    if (!clientWidth) return false;
    const style = getComputedStyle(this.element);
    // Not the client's size, which a scroll bar would make depend on the step.
    const width = offsetWidth - 2 * parseFloat(style.paddingLeft);
    const height = offsetHeight - 2 * parseFloat(style.paddingTop) - 2;
    const isNew = width !== this.#size.width || height !== this.#size.height;
    this.#size = { width, height };
    this.#zoom = Math.max(1, parseFloat(style.fontSize) / USUAL_TYPE);
    return isNew;
  }
}
