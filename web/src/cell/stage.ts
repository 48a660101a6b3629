/** What a cell shows of a run. It stands where a trace has its stepper, and has no steps. */

import type { Trace } from "../protocol.ts";
import { t } from "../session/messages.ts";
import { element, required } from "../shared/dom.ts";
import { ListingView } from "../trace/listing.ts";
import { EMPTY_TRACE, type ShowOptions } from "../trace/stepper.ts";
import { Timeline } from "../trace/timeline.ts";
import type { Stage } from "../trace/workbench.ts";
import { CellOutput } from "./output.ts";

export class CellStage implements Stage {
  readonly notices = element("div", { class: "kz-notices" });
  readonly code: ListingView;
  readonly output: CellOutput;
  readonly #note = element("div", { "data-part": "note", "aria-live": "polite" });
  readonly #builtError: HTMLElement | null;
  #timeline: Timeline | undefined;

  constructor(readonly element: HTMLElement) {
    const code = required(element, '[data-part="code"]');
    this.code = new ListingView(code, required(code, ".kz-listing"));
    this.output = new CellOutput(required(element, ':scope > [data-part="output"]'));
    this.#builtError = element.querySelector(':scope > [data-part="error"]');
    element.append(this.#note, this.notices);
  }

  get timeline(): Timeline {
    return this.#timeline ?? new Timeline(EMPTY_TRACE);
  }

  show(trace: Trace, { listing, errorLine = 0, halted }: ShowOptions = {}): void {
    this.#timeline = new Timeline(trace);
    this.leaveBuilt();
    if (listing) this.code.replace(listing);
    this.code.draw(this.#timeline, 0, errorLine);
    this.output.draw(this.#timeline.printed);
    // A cell that shows nothing would otherwise give no sign that it has run.
    this.say(halted || this.#timeline.printed.length ? "" : t("finished"));
  }

  showBuilt(listing: HTMLElement): void {
    this.#timeline = undefined;
    this.code.replace(listing);
    this.code.draw(this.timeline, 0, 0);
    this.output.restore();
    if (this.#builtError) this.#note.before(this.#builtError);
    this.say("");
  }

  leaveBuilt(): void {
    this.#builtError?.remove();
  }

  say(message: string): void {
    this.#note.textContent = message;
  }
}
