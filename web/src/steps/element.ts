/** <kodizi-steps>: shows the items of its list one by one. */

import messages from "../../../src/kodizi/messages/steps.json" with { type: "json" };
import { button, setEnabled } from "../shared/button.ts";
import { element } from "../shared/dom.ts";
import { translator } from "../shared/translate.ts";

const t = translator(messages);

export default class Steps extends HTMLElement {
  #steps: HTMLElement[] = [];
  #current = 0;
  readonly #back = button(t("back"), () => this.advance(-1), { icon: "back", keys: "←" });
  readonly #forward = button(t("forward"), () => this.advance(1), {
    icon: "forward",
    look: "primary",
    keys: "→",
  });
  readonly #counter = element("span", { "data-part": "counter" });
  readonly #spoken = element("span", { class: "kz-unseen", role: "status" });

  connectedCallback(): void {
    if (this.#steps.length) return;
    this.#steps = [...this.querySelectorAll<HTMLElement>(":scope > ol > [data-part=step]")];
    const title = this.querySelector(":scope > [data-part=title]")?.textContent;
    this.setAttribute("role", "group");
    this.setAttribute("aria-label", title ?? t("name"));
    this.tabIndex = -1; // a click anywhere in it makes the arrow keys work
    this.querySelector(":scope > .kz-steps-bar")?.remove(); // a clone brings a dead one
    const controls = [this.#back, this.#forward, this.#counter, this.#spoken];
    this.append(element("div", { class: "kz-steps-bar" }, ...controls));
    this.addEventListener("keydown", (event) => this.#press(event));
    this.#draw();
  }

  /** Goes one step on (1) or back (-1). False if there is none. */
  advance(direction: number): boolean {
    return this.go(this.#current + Math.sign(direction));
  }

  get step(): number {
    return this.#current;
  }

  go(wanted: number): boolean {
    const index = Math.max(0, Math.min(wanted, this.#steps.length - 1));
    const step = this.#steps[index];
    if (!step || index === this.#current) return false;
    const hadFocus = this.#steps[this.#current]?.contains(document.activeElement);
    this.#current = index;
    this.#draw();
    if (hadFocus) this.#forward.focus({ preventScroll: true });
    if (this.dataset.mode === "accumulate") step.scrollIntoView({ block: "nearest" });
    this.#spoken.textContent = `${this.#counter.textContent}. ${spokenText(step)}`;
    return true;
  }

  #draw(): void {
    const [current, count] = [this.#current, this.#steps.length];
    for (const [index, step] of this.#steps.entries()) {
      step.dataset.state = index < current ? "past" : index > current ? "future" : "current";
      step.ariaCurrent = index === current ? "step" : null;
    }
    setEnabled(this.#back, current > 0);
    setEnabled(this.#forward, current < count - 1);
    this.#counter.textContent = t("position", { step: current + 1, steps: count });
    this.style.setProperty("--kz-done", String((current + 1) / count));
  }

  #press(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return;
    const target = event.target as Element;
    const owner = target.closest("input, textarea, select, [contenteditable], .kz-card");
    if (event.defaultPrevented || owner !== this) return;
    if (target.matches(".kz-table") && target.scrollWidth > target.clientWidth) return;
    const index = {
      ArrowRight: this.#current + 1,
      ArrowLeft: this.#current - 1,
      Home: 0,
      End: this.#steps.length - 1,
    }[event.key];
    // A key that moves nothing goes on to the slides around it.
    if (index === undefined || !this.go(index)) return;
    event.preventDefault();
    event.stopPropagation();
  }
}

/** A step's sentences. Its tables and figures are there to explore, too long to hear each time. */
function spokenText(step: HTMLElement): string {
  const copy = step.cloneNode(true) as HTMLElement;
  for (const part of copy.querySelectorAll("table, figure, annotation")) part.remove();
  const alternative = step.querySelector("[role=img]")?.ariaLabel;
  return copy.textContent?.trim() || alternative || step.textContent;
}
