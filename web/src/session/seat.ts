/** A trace's or a cell's place in its session, and what it tells the reader of that session. */

import type { Program, Result } from "../protocol.ts";
import type { RunOptions } from "../python/client.ts";
import { button } from "../shared/button.ts";
import { element } from "../shared/dom.ts";
import type { Actions } from "../trace/actions.ts";
import { t as traceText } from "../trace/messages.ts";
import type { Printed } from "../trace/printed.ts";
import { t } from "./messages.ts";
import { Session } from "./session.ts";
import type { Member, Membership, Origin } from "./steps.ts";

interface Workbench extends Pick<Member, "code" | "run" | "stop"> {
  actions: Actions;
  showReplay: Member["replayed"];
}

export class Seat implements Member {
  readonly view = element("div", { "data-part": "session", hidden: true });
  readonly session: Session;
  origin: Origin | undefined;
  /** Set by the workbench that takes this seat. */
  workbench!: Workbench;
  answers: Program["answers"] | undefined;
  #parts: { text: HTMLElement; bar: HTMLProgressElement; action: HTMLButtonElement } | undefined;
  #isBusy = false;

  /** Nothing for a block that is in no session. */
  static of(widget: HTMLElement, program: Program): Seat | undefined {
    const { session } = widget.dataset;
    return session ? new Seat(widget, JSON.parse(session), program) : undefined;
  }

  private constructor(
    readonly element: HTMLElement,
    readonly membership: Membership,
    readonly program: Program,
  ) {
    this.session = Session.named(membership.name);
    element.addEventListener("kodizi-edit", () => this.session.redraw());
  }

  get code(): string {
    return this.workbench.code;
  }

  run(): Promise<void> {
    return this.workbench.run();
  }

  stop(): void {
    this.workbench.stop();
  }

  /** Runs `program` after the session's earlier blocks. */
  perform(program: Program, options: RunOptions): Promise<[Result, Origin?]> {
    return this.session.run(this, program, options);
  }

  /** The widget now shows this run, or without one what was built. */
  shows(origin?: Origin): void {
    this.origin = origin;
    if (!origin) this.answers = undefined;
    this.session.redraw();
  }

  replayed(code: string, result: Result, printed: Printed, origin: Origin): Promise<void> {
    return this.workbench.showReplay(code, result, printed, origin);
  }

  draw(isOutdated: boolean): void {
    const { session } = this;
    const { progress } = session;
    const isOwn = progress?.target === this;
    const isWaiting = session.isWaiting(this);
    this.#isBusy = Boolean(progress) || session.isRunningAll;
    this.element.toggleAttribute("data-outdated", isOutdated);
    const isShown = isOutdated || isWaiting || (isOwn && progress.number < progress.count);
    if (this.view.hidden === isShown) this.#reveal(isShown);
    if (!isShown) {
      this.#parts?.text.replaceChildren();
      return;
    }
    const { text, bar, action } = this.#parts ?? this.#build();
    const told = progress && (isOwn || session.isRunningAll) ? progress : undefined;
    const state = isWaiting ? t("waiting") : t("outdated");
    const { number, count } = told ?? { number: 0, count: 1 };
    text.textContent = told ? t("running_block", { number, count }) : state;
    Object.assign(bar, { hidden: !told, max: count, value: number });
    // The block that runs or waits has its own button for that.
    action.hidden = isOwn || isWaiting;
    const label = this.#isBusy ? traceText("stop") : t("run_all");
    if (action.textContent !== label) action.textContent = label;
  }

  #reveal(isShown: boolean): void {
    if (this.view.contains(document.activeElement)) {
      this.workbench.actions.buttons.edit.focus({ preventScroll: true });
    }
    this.view.hidden = !isShown;
  }

  #build() {
    const act = () => (this.#isBusy ? this.session.stop() : this.session.runAll());
    this.#parts = {
      text: element("span"),
      bar: element("progress", { "aria-hidden": "true" }),
      action: button(t("run_all"), act),
    };
    this.view.append(...Object.values(this.#parts));
    return this.#parts;
  }
}
