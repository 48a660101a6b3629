/** Edit and run: decides what a trace or a cell shows while the reader works on its program. */

import { loadEditor } from "../editor/load.ts";
import type { Position, Program, Result } from "../protocol.ts";
import { LoadError, startIfStored, warmUp } from "../python/client.ts";
import { loadingView } from "../python/view.ts";
import { failureView } from "../session/failure.ts";
import type { Seat } from "../session/seat.ts";
import { EarlierFailure } from "../session/session.ts";
import type { Origin } from "../session/steps.ts";
import { element } from "../shared/dom.ts";
import { loadFailure } from "../shared/outdated.ts";
import { Actions } from "./actions.ts";
import { Attempt, traceOf, withOutput } from "./attempt.ts";
import { Draft } from "./draft.ts";
import { t } from "./messages.ts";
import { truncation } from "./narration.ts";
import { positionText } from "./position.ts";
import { Printed } from "./printed.ts";
import { problemView } from "./problem.ts";
import { questionView } from "./question.ts";
import type { Stepper } from "./stepper.ts";

/** No steps have this mark, so a block that shows no whole run counts as out of date. */
const NO_OUTPUT: Origin = { seed: 0, marks: ["-"] };

/** Where a run is shown: a stepper, or a cell's output. */
export interface Stage
  extends Pick<Stepper, "element" | "code" | "notices" | "timeline" | "show" | "say"> {
  output: { draw(printed: Printed, options?: object): void; place(): void };
}

/** How the owner puts the built example into the stepper, and clears what belongs only to it. */
export interface BuiltExample {
  show(listing: HTMLElement): void;
  leave(): void;
}

/** Sends a bubbling "kodizi-edit" event whenever the reader changes the code. */
export class Workbench {
  readonly actions = new Actions({
    edit: () => this.edit(),
    run: () => this.run(),
    stop: () => this.stop(),
    reset: () => this.reset(),
    restore: () => this.#restore(),
  });
  readonly #draft: Draft;
  readonly #seat: Seat | undefined;
  readonly #ownSeat: Seat | undefined;
  readonly #notice = element("div");
  #loading: HTMLElement | undefined;
  /** The run that is under way or waits for an answer. */
  #attempt: Attempt | undefined;
  #asking = false;
  /** Whether Python failed to load for a run, which a retry should then start. */
  #runFailed = false;
  /** The code of the run that the stepper shows, unless it shows the built example. */
  #ran: string | undefined;
  #discarded: string | undefined;
  #landing: { code: string; step: number } | undefined;

  constructor(
    private readonly stepper: Stage,
    private readonly example: Program,
    private readonly built: BuiltExample,
    /** A guest runs in the seat's place, and leaves alone what the seat's own widget shows. */
    { seat, isGuest = false }: { seat?: Seat; isGuest?: boolean } = {},
  ) {
    this.#seat = seat;
    this.#ownSeat = isGuest ? undefined : seat;
    if (this.#ownSeat) this.#ownSeat.workbench = this;
    this.#draft = new Draft(stepper.code, example.code, {
      onChange: () => this.#edited(),
      onRun: () => this.run(),
    });
    stepper.notices.append(this.#notice);
    stepper.element.addEventListener("kodizi-step", () => this.#closeEditor());
    // Pointing at a button costs only the editor; Python's megabytes wait for a press.
    for (const type of ["pointerenter", "focusin"]) {
      this.actions.element.addEventListener(type, () => loadEditor().catch(() => {}));
    }
    startIfStored({ isKept: Boolean(seat) })
      .then((isStarting) => (isStarting ? loadEditor() : undefined))
      .catch(() => {});
    this.#drawActions();
  }

  get code(): string {
    return this.#draft.code;
  }

  /** Whether the stepper's steps are those of `code`. */
  get isTraced(): boolean {
    return this.code === (this.#ran ?? this.example.code);
  }

  /** Sets what the button that undoes a reset brings back. */
  offer(code: string | undefined): void {
    this.#discarded = code;
    this.#drawActions();
  }

  /** The next run of the present code stands on `step`, unless it asks for input. */
  landOn(step: number): void {
    this.#landing = { code: this.code, step };
  }

  /** Shows the built example anew, unless a run has taken its place. */
  refreshExample(): void {
    if (this.#ran !== undefined || this.#attempt) return;
    this.built.show(this.#draft.listing(this.example.code));
    this.#ownSeat?.shows();
    if (this.#draft.isOpen) this.#sayEditing();
  }

  /** Opens the editor on `code`. It runs nothing, loads no Python and leaves the focus alone. */
  async setCode(code: string): Promise<void> {
    this.#abandon();
    this.#draft.code = code;
    this.#landing = undefined;
    this.#seat?.session.redraw();
    if (this.#ran !== undefined && this.#ran !== code) {
      this.#ran = undefined;
      this.refreshExample();
    }
    await this.#openEditor(() => this.setCode(this.code));
  }

  async edit(): Promise<void> {
    this.#warmUp();
    if (this.#asking) this.#abandon();
    (await this.#openEditor(() => this.edit()))?.focus();
  }

  async run(): Promise<void> {
    this.#abandon();
    this.#warmUp();
    this.#ownSeat?.session.reseedIfRepeated(this.#ownSeat);
    this.#attempt = new Attempt(this.example, this.code, this.#seat);
    this.stepper.output.draw(new Printed());
    this.built.leave();
    await this.#continue(this.#attempt);
  }

  /** Shows how `code` ran on the way to a later block. That run was not traced. */
  async showReplay(code: string, result: Result, printed: Printed, origin: Origin): Promise<void> {
    if (code !== this.example.code) await this.#draft.load().catch(() => {});
    if (this.#attempt) return;
    if (this.example.trace) this.#notice.replaceChildren(problemView(result) ?? "");
    else {
      this.#show(code, withOutput(result, printed));
      this.#ownSeat?.shows(origin);
    }
  }

  stop(): void {
    if (!this.#asking) {
      this.#attempt?.stop();
      return;
    }
    this.#abandon();
    this.#sayStopped({ line: this.stepper.timeline.steps.at(-1)?.line ?? 0 });
  }

  reset(): void {
    this.#abandon();
    if (this.code !== this.example.code) this.#discarded = this.code;
    this.#draft.code = this.example.code;
    this.#ran = this.#landing = undefined;
    this.#draft.close();
    this.built.show(this.#draft.listing(this.code));
    this.#ownSeat?.shows();
    this.#drawActions();
    this.#announceEdit();
  }

  async #restore(): Promise<void> {
    await this.setCode(this.#discarded ?? this.code);
    this.#discarded = undefined;
    this.#announceEdit();
  }

  async #continue(attempt: Attempt): Promise<void> {
    const { output } = this.stepper;
    this.#asking = false;
    this.#drawActions();
    if (this.#notice.contains(document.activeElement)) {
      this.actions.buttons.stop.focus({ preventScroll: true });
    }
    this.#notice.replaceChildren();
    this.stepper.say(t("running"), true);
    try {
      if (attempt.code !== this.example.code) await this.#draft.load();
      const result = await attempt.run((printed) => {
        if (attempt !== this.#attempt) return;
        output.draw(printed, { isPartial: true });
        output.place();
      });
      if (attempt === this.#attempt) this.#finish(attempt, result);
    } catch (failure) {
      if (attempt !== this.#attempt) return;
      this.#abandon();
      this.#sayEditing();
      this.#ownSeat?.shows(NO_OUTPUT);
      this.refreshExample();
      // The loading view explains a LoadError itself, and offers the retry.
      if (failure instanceof LoadError) this.#runFailed = true;
      else if (failure instanceof EarlierFailure) this.#notice.append(failureView(failure));
      else {
        console.error(failure);
        this.#notice.replaceChildren(loadFailure(() => this.run()));
      }
    }
  }

  #finish(attempt: Attempt, result: Result): void {
    const { error, stop } = result;
    const editedMeanwhile = this.code !== attempt.code;
    // Where no line ran, as after a syntax error, there is nothing to do but to go on editing.
    const nothingRan = error !== null && traceOf(result).steps.every(({ line }) => !line);
    // A cell has no steps to show in the editor's place.
    if (this.example.trace && !editedMeanwhile && !nothingRan) this.#draft.close();
    this.#asking = stop === "input" && !editedMeanwhile;
    if (!this.#asking) this.#attempt = undefined;
    this.#show(attempt.code, result);
    this.#ownSeat?.shows(attempt.origin ?? NO_OUTPUT);
    if (this.example.trace && this.#draft.isOpen) this.#sayEditing();
    else if (this.#asking) this.#ask(attempt, result);
    else if (stop === "abort") this.#sayStopped(result.position);
  }

  #show(code: string, result: Result): void {
    const { error, stop } = result;
    const trace = traceOf(result);
    this.#ran = code;
    const landing = this.#asking ? undefined : this.#landing;
    this.#landing = undefined;
    this.stepper.show(trace, {
      listing: this.#draft.listing(code),
      step: landing?.code === code ? landing.step : (trace.raised_at ?? Infinity),
      errorLine: error?.line,
      halted: Boolean(error ?? stop),
    });
    this.#draft.markError(this.code === code ? (error?.line ?? 0) : 0);
    this.#notice.replaceChildren(problemView(result) ?? "");
    this.#drawActions();
  }

  #sayStopped(position: Position | undefined): void {
    const sentences = [t("stopped"), positionText(position), truncation(this.stepper.timeline)];
    this.stepper.say(sentences.filter(Boolean).join(" "));
  }

  #ask(attempt: Attempt, result: Result): void {
    const { text } = this.stepper.timeline.printed;
    const prompt = text.slice(text.lastIndexOf("\n") + 1).slice(-200);
    const suggestion = this.example.answers[attempt.answers.length];
    const isSecret = result.question?.is_secret;
    const question = questionView({ prompt, suggestion, isSecret }, (answer) => {
      attempt.answers.push(answer);
      this.#continue(attempt);
    });
    this.stepper.say(t("asks"));
    this.#notice.replaceChildren(question);
    question.querySelector("input")?.focus();
  }

  /** Ends any run without showing its result. */
  #abandon(): void {
    this.#attempt?.stop();
    this.#attempt = undefined;
    this.#asking = this.#runFailed = false;
    this.#notice.replaceChildren();
    this.#drawActions();
  }

  #warmUp(): void {
    this.#loading ??= this.stepper.notices.appendChild(
      loadingView(() => (this.#runFailed ? this.run() : warmUp())),
    );
    warmUp("run", { isKept: Boolean(this.#seat) });
  }

  async #openEditor(retry: () => void) {
    const editor = await this.#draft.open().catch(() => undefined);
    if (!editor) this.#notice.replaceChildren(loadFailure(retry));
    else this.#notice.querySelector("[data-load-failure]")?.remove();
    if (editor && !this.#attempt) this.#sayEditing();
    this.#drawActions();
    return editor;
  }

  #closeEditor(): void {
    if (!this.#draft.isOpen) return;
    this.#draft.close();
    this.#drawActions();
  }

  #edited(): void {
    if (!this.#attempt) this.#sayEditing();
    this.#drawActions();
    this.#announceEdit();
  }

  /** The steps belong to the code that ran, so they wait while the draft differs from it. */
  #sayEditing(): void {
    this.stepper.say(this.example.trace ? t("editing") : "", !this.isTraced);
  }

  #announceEdit(): void {
    this.stepper.element.dispatchEvent(new Event("kodizi-edit", { bubbles: true }));
  }

  #drawActions(): void {
    this.actions.draw({
      busy: this.#attempt !== undefined,
      editing: this.#draft.isOpen,
      changed: this.code !== this.example.code || this.#ran !== undefined,
      restorable: this.#discarded !== undefined,
    });
  }
}
