/** The buttons that open an exercise's hints, one at a time, and its solution. */

import { button, relabel, setEnabled } from "../shared/button.ts";
import { element } from "../shared/dom.ts";
import { t } from "./messages.ts";
import { type Sheet, textOf } from "./sheet.ts";

export class Help {
  readonly #hints: HTMLDetailsElement[];
  readonly #hint = button(t("hint"), () => this.#open(this.#hints.find((hint) => !hint.open)));
  readonly #solution = button(t("show_solution"), () => this.#toggleSolution());
  readonly #news = element("span", { class: "kz-unseen", "aria-live": "polite" });

  constructor(private readonly sheet: Sheet) {
    this.#hints = [...sheet.root.querySelectorAll<HTMLDetailsElement>('[data-part="hint"]')];
    sheet.actions.append(...(this.#hints.length ? [this.#hint] : []), this.#solution);
    sheet.actions.after(this.#news);
    for (const part of [...this.#hints, sheet.solution]) {
      part.addEventListener("toggle", () => this.#draw());
      // A closed part leaves the page, and the focus would go with it.
      part.firstElementChild?.addEventListener("click", () => {
        (part === sheet.solution ? this.#solution : this.#hint).focus({ preventScroll: true });
      });
    }
    this.#draw();
  }

  close(): void {
    for (const part of [...this.#hints, this.sheet.solution]) part.open = false;
  }

  #toggleSolution(): void {
    const { solution } = this.sheet;
    if (solution.open) solution.open = false;
    else this.#open(solution);
  }

  #open(part: HTMLDetailsElement | undefined): void {
    if (!part) return;
    part.open = true;
    this.#draw();
    this.#announce(part);
    part.scrollIntoView({ block: "nearest" });
  }

  /** The focus stays on the button, ready for the next hint. */
  #announce(part: HTMLDetailsElement): void {
    const title = part.firstElementChild;
    this.#news.textContent = title && t("opened", { title: textOf(title) });
  }

  #draw(): void {
    const { open } = this.sheet.solution;
    setEnabled(
      this.#hint,
      this.#hints.some((hint) => !hint.open),
    );
    relabel(this.#solution, t(open ? "hide_solution" : "show_solution"), { look: "quiet" });
    this.#solution.setAttribute("aria-expanded", String(open));
  }
}
