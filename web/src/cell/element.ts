import type { Program } from "../protocol.ts";
import { t } from "../session/messages.ts";
import { Seat } from "../session/seat.ts";
import { button } from "../shared/button.ts";
import { required } from "../shared/dom.ts";
import { loadFailure } from "../shared/outdated.ts";
import { Workbench } from "../trace/workbench.ts";
import { CellStage } from "./stage.ts";
import { Stepping } from "./stepping.ts";

/** `<kodizi-cell>`. It sends "kodizi-edit" after each edit. Without a key it is only a listing. */
export default class CellElement extends HTMLElement {
  workbench: Workbench | undefined;
  seat: Seat | undefined;
  #program: Program | undefined;
  #stepping: Stepping | undefined;

  connectedCallback(): void {
    if (!this.workbench && this.dataset.program) this.#setUp(JSON.parse(this.dataset.program));
    this.seat?.session.join(this.seat);
  }

  disconnectedCallback(): void {
    // An element that is only being moved is back in the page by then.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.workbench?.stop();
      this.#stepping?.close();
      this.seat?.session.leave(this.seat);
    });
  }

  get key(): string {
    return this.dataset.key ?? "";
  }

  get original(): string {
    return this.#program?.code ?? "";
  }

  get path(): string {
    return this.#program?.path ?? "";
  }

  get code(): string {
    return this.workbench?.code ?? this.original;
  }

  #setUp(program: Program): void {
    this.#program = program;
    const stage = new CellStage(required(this, ".kz-cell-body"));
    const seat = Seat.of(this, program);
    const workbench = new Workbench(
      stage,
      program,
      { show: (listing) => stage.showBuilt(listing), leave: () => stage.leaveBuilt() },
      { seat },
    );
    Object.assign(this, { seat, workbench });
    if (seat) stage.output.element.before(seat.view);
    const step = button(t("step_through"), () => this.#stepThrough(stepping), {
      icon: "over",
      look: "icon",
    });
    const stepping = new Stepping(program, seat, step);
    this.#stepping = stepping;
    stage.element.after(stepping.element);
    required(this, ".kz-cell-tools").append(step, workbench.actions.element);
    stage.element.addEventListener("kodizi-edit", () => stepping.close());
    this.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      workbench.run();
    });
  }

  async #stepThrough(stepping: Stepping): Promise<void> {
    await stepping.open(this.code).catch(() => {
      stepping.element.replaceChildren(loadFailure(() => this.#stepThrough(stepping)));
    });
  }
}
