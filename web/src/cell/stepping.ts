/** "Step through this": a cell's present code in a stepper below it. */

import { loadEditor } from "../editor/load.ts";
import type { Program } from "../protocol.ts";
import { t } from "../session/messages.ts";
import type { Seat } from "../session/seat.ts";
import { button } from "../shared/button.ts";
import { element } from "../shared/dom.ts";
import { Stepper } from "../trace/stepper.ts";
import { Workbench } from "../trace/workbench.ts";

export class Stepping {
  readonly element = element("div", { "data-part": "stepping" });
  #workbench: Workbench | undefined;

  constructor(
    private readonly example: Program,
    private readonly seat: Seat | undefined,
    private readonly opener: HTMLElement,
  ) {}

  /** Rejects if the highlighter cannot be loaded. */
  async open(code: string): Promise<void> {
    const { highlightedListing } = await loadEditor();
    this.close();
    const stepper = Stepper.around(highlightedListing(code));
    const program = { ...this.example, code, original: this.example.code, trace: true };
    const built = { show() {}, leave() {} };
    const workbench = new Workbench(stepper, program, built, { seat: this.seat, isGuest: true });
    this.#workbench = workbench;
    const { edit, reset, restore } = workbench.actions.buttons;
    for (const unwanted of [edit, reset, restore]) unwanted.remove();
    workbench.actions.element.append(
      button(t("close"), () => this.close(), { icon: "close", look: "icon" }),
    );
    const title = element("span", { class: "kz-trace-title" }, t("step_through"));
    const head = element("div", { class: "kz-trace-head" }, title, workbench.actions.element);
    this.element.append(head, stepper.element);
    stepper.code.element.focus({ preventScroll: true });
    this.element.scrollIntoView({ block: "nearest" });
    workbench.landOn(0);
    await workbench.run();
  }

  close(): void {
    if (this.element.contains(document.activeElement)) this.opener.focus();
    this.#workbench?.stop();
    this.#workbench = undefined;
    this.element.replaceChildren();
  }
}
