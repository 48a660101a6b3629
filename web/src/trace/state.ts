import { button } from "../shared/button.ts";
import { element } from "../shared/dom.ts";
import { afterFrame } from "./after-frame.ts";
import { HistoryView } from "./history.ts";
import { t } from "./messages.ts";
import { PicturePane } from "./picture-pane.ts";
import type { Timeline } from "./timeline.ts";
import { VariablesView } from "./variables.ts";

const ROUNDS = { atOnce: 10, inAll: 100 };
const TABLE_EVERY_MS = 100;

/** The pictures and variables, and the loop table: both where there is room, else in turn. */
export class StateView {
  readonly #variables = new VariablesView();
  readonly #pictures = new PicturePane(() => {
    this.#drawValues();
    this.place();
  });
  readonly #history = new HistoryView();
  readonly #tabs = (["variables", "history"] as const).map((pane) =>
    button(t(pane), () => this.#choose(pane), { look: "quiet" }),
  );
  readonly element = element(
    "div",
    { class: "kz-state" },
    element("div", { class: "kz-tabs" }, ...this.#tabs),
    this.#pictures.element,
    this.#variables.element,
    this.#history.element,
  );

  #isHistoryShown = true;
  #drawValues = () => {};
  #drawHistory = (_rounds: number) => {};
  /** The loop table costs as much as the rest of a move, which has to fit in a slow frame. */
  readonly #followUp = afterFrame(TABLE_EVERY_MS, () => this.#showHistory(ROUNDS.atOnce));

  constructor() {
    this.#select("variables");
    // A narrow stepper keeps the loop table behind a tab, where a move need not draw it.
    new ResizeObserver(([{ contentRect }]) => {
      const wasHidden = !this.#isHistoryShown;
      this.#isHistoryShown = contentRect.width > 0;
      if (wasHidden && this.#isHistoryShown) this.complete();
    }).observe(this.#history.element);
  }

  load(timeline: Timeline): Promise<void> {
    return this.#pictures.load(timeline);
  }

  draw(timeline: Timeline, step: number): void {
    this.#drawValues = () => this.#variables.draw(timeline, step, this.#pictures.draw(step));
    this.#drawValues();
    this.#drawHistory = (rounds) => this.#history.draw(timeline, step, rounds);
    if (this.#isHistoryShown) this.#followUp.request();
  }

  /** Adds the rounds that `draw` left out. */
  complete(): void {
    this.#followUp.cancel();
    this.#showHistory(ROUNDS.inAll);
  }

  place(): void {
    this.#pictures.place();
    this.#variables.place();
  }

  #showHistory(rounds: number): void {
    this.#drawHistory(rounds);
    this.#history.place();
  }

  #choose(pane: "variables" | "history"): void {
    this.#select(pane);
    this.place();
    // Only the other tab is shown.
    this.#tabs[Number(pane === "variables")].focus({ preventScroll: true });
  }

  #select(pane: "variables" | "history"): void {
    this.element.dataset.pane = pane;
    this.#tabs[0].hidden = pane === "variables";
    this.#tabs[1].hidden = pane === "history";
  }
}
