import { button } from "../shared/button.ts";
import { element } from "../shared/dom.ts";
import { HistoryView } from "./history.ts";
import { t } from "./messages.ts";
import type { Timeline } from "./timeline.ts";
import { VariablesView } from "./variables.ts";

const ROUNDS = { atOnce: 10, inAll: 100 };

/** The variables and the loop table: both where there is room, else one at a time. */
export class StateView {
  readonly #variables = new VariablesView();
  readonly #history = new HistoryView();
  readonly #tabs = (["variables", "history"] as const).map((pane) =>
    button(t(pane), () => this.#choose(pane), { look: "quiet" }),
  );
  readonly element = element(
    "div",
    { class: "kz-state" },
    element("div", { class: "kz-tabs" }, ...this.#tabs),
    this.#variables.element,
    this.#history.element,
  );

  #isHistoryShown = true;
  #drawHistory = () => {};

  constructor() {
    this.#select("variables");
    // A narrow stepper keeps the loop table behind a tab, where a move need not draw it.
    new ResizeObserver(([{ contentRect }]) => {
      const wasHidden = !this.#isHistoryShown;
      this.#isHistoryShown = contentRect.width > 0;
      if (!wasHidden || !this.#isHistoryShown) return;
      this.#drawHistory();
      this.#history.place();
    }).observe(this.#history.element);
  }

  draw(timeline: Timeline, step: number): void {
    this.#variables.draw(timeline, step);
    this.#drawHistory = () => this.#history.draw(timeline, step, ROUNDS.inAll);
    if (this.#isHistoryShown) this.#history.draw(timeline, step, ROUNDS.atOnce);
  }

  /** Adds the rounds that `draw` left out. */
  complete(timeline: Timeline, step: number): void {
    this.#history.draw(timeline, step, ROUNDS.inAll);
    this.#history.place();
  }

  place(): void {
    if (this.#isHistoryShown) this.#history.place();
    this.#variables.place();
  }

  #choose(pane: "variables" | "history"): void {
    this.#select(pane);
    this.place();
  }

  #select(pane: "variables" | "history"): void {
    this.element.dataset.pane = pane;
    this.#tabs[0].ariaPressed = String(pane === "variables");
    this.#tabs[1].ariaPressed = String(pane === "history");
  }
}
