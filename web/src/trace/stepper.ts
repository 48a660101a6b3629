/** Steps through a trace beside its listing. It knows nothing of editing or of Python. */

import type { Trace } from "../protocol.ts";
import { element, required } from "../shared/dom.ts";
import { type Command, Controls, commandOf, type Move } from "./controls.ts";
import { isCleanerLoaded, loadCleaner } from "./figures.ts";
import { ListingView } from "./listing.ts";
import { t } from "./messages.ts";
import { narrate } from "./narration.ts";
import { chunkNodes, OutputView } from "./output.ts";
import { patchChildren } from "./patch.ts";
import { makeRoom } from "./room.ts";
import { StateView } from "./state.ts";
import { Timeline } from "./timeline.ts";

export const EMPTY_TRACE: Trace = {
  steps: [{ event: "start", line: 0, push: [[0, "", 0]] }],
  loops: [],
  truncated: false,
  window: 1,
};

export interface ShowOptions {
  /** A `.kz-listing` to take the place of the current one. */
  listing?: HTMLElement;
  step?: number;
  /** Marked on the step that raised. */
  errorLine?: number;
  /** The program did not reach its end. */
  halted?: boolean;
}

/** A move draws only what fits in the panes. The rest follows when the reader has paused. */
const PAUSE_MS = 250;
const PLAY_MS = { step: 700, noteCharacter: 45 };

/** Sends a bubbling "kodizi-step" event after every move. */
export class Stepper {
  /** Room below the note for whatever the owner has to say or ask. */
  readonly notices = element("div", { class: "kz-notices" });
  readonly code: ListingView;
  readonly output: OutputView;
  /** Settles once the pictures and figures of the trace that was last shown are drawn. */
  drawn: Promise<unknown> = Promise.resolve();
  readonly #state = new StateView();
  /** The markup of the notes that have any. */
  readonly #templates: HTMLTemplateElement[];
  readonly #note = element("div", { "data-part": "note", "aria-live": "polite" });
  readonly #paper = element("pre", { class: "kz-paper" });
  readonly #controls = new Controls(
    (command) => this.#obey(command),
    (step) => this.go(step),
  );
  #timeline = new Timeline(EMPTY_TRACE);
  #options: ShowOptions = {};
  #step = 0;
  #locked = false;
  #completer: ReturnType<typeof setTimeout> | undefined;
  #player: ReturnType<typeof setTimeout> | undefined;

  /** Makes a stepper from nothing but a listing. Its `element` belongs inside a `.kz-card`. */
  static around(listing: HTMLElement): Stepper {
    const caption = element("div", { class: "kz-caption" }, t("output"));
    const parts = [
      element("div", { "data-part": "code" }, listing),
      element("div", { class: "kz-narration" }),
      element("div", { class: "kz-output" }, caption, element("div", { "data-part": "output" })),
    ];
    const grid = element("div", { class: "kz-panes" }, ...parts);
    return new Stepper(element("div", { class: "kz-stepper" }, grid));
  }

  /** Takes over the `.kz-stepper` that kodizi/render/trace.py wrote. */
  constructor(readonly element: HTMLElement) {
    const code = required(element, '[data-part="code"]');
    this.code = new ListingView(code, required(code, ".kz-listing"));
    this.output = new OutputView(required(element, '[data-part="output"]'));
    this.output.element.after(this.#paper);
    const narration = required(element, ".kz-narration");
    this.#templates = [...narration.querySelectorAll("template")];
    narration.append(this.#note);
    narration.before(this.#controls.element);
    narration.after(this.notices, this.#state.element);
    element.addEventListener("keydown", (event) => this.#press(event));
  }

  get step(): number {
    return this.#step;
  }

  get timeline(): Timeline {
    return this.#timeline;
  }

  show(trace: Trace, options: ShowOptions = {}): void {
    this.pause();
    this.#timeline = new Timeline(trace);
    this.#options = options;
    this.#locked = false;
    this.#step = this.#within(options.step ?? 0);
    if (options.listing) this.code.replace(options.listing);
    if (trace !== EMPTY_TRACE) makeRoom(this.element, this.#timeline);
    this.drawn = Promise.all([this.#state.load(this.#timeline), this.#fillPaper()]);
    this.#controls.load(this.#timeline);
    this.#draw();
    this.output.complete();
    // A page may hold dozens of traces, and at their first step none has anything to scroll to.
    if (this.#step) this.#place();
  }

  go(step: number): void {
    this.pause();
    this.#move(step);
  }

  /** Moves to the next or previous note, or step if there are no notes. False at that end. */
  advance(direction: 1 | -1): boolean {
    const from = this.#step;
    const timeline = this.#timeline;
    this.go(timeline.noted.length ? timeline.note(from, direction) : from + direction);
    return this.#step !== from;
  }

  pause(): void {
    if (this.#player === undefined) return;
    clearTimeout(this.#player);
    this.#player = undefined;
    this.#controls.showPlaying(false);
  }

  /** Puts a message in the note's place until the next move. `locked` forbids moving. */
  say(message: string, locked = false): void {
    this.pause();
    this.#locked = locked;
    this.#controls.draw(this.#timeline, this.#step, locked);
    this.#tell([new Text(message)], false);
  }

  /** Paper gets the whole output. A printed figure is drawn once its cleaner has come. */
  async #fillPaper(): Promise<void> {
    const timeline = this.#timeline;
    const chunks = timeline.printed.slice(0);
    const hasFigure = chunks.some(([stream, text]) => stream === "image" && text.startsWith("<"));
    this.#paper.replaceChildren(...chunks.flatMap(chunkNodes));
    if (!hasFigure || isCleanerLoaded()) return;
    await loadCleaner().catch(console.error);
    if (timeline !== this.#timeline) return;
    this.#paper.replaceChildren(...chunks.flatMap(chunkNodes));
    this.output.draw(timeline.printedAt(this.#step), { marksFresh: true });
    this.output.complete();
  }

  #press(event: KeyboardEvent): void {
    const command = commandOf(event);
    if (!command) return;
    const from = this.#step;
    if (!this.#locked) this.#obey(command);
    // An arrow with nowhere to go here is left to whatever holds the stepper, such as a slide.
    const passed = this.#step === from && (command === "forward" || command === "back");
    if (passed) return;
    event.preventDefault();
    event.stopPropagation();
  }

  #obey(command: Command): void {
    if (command !== "play") this.go(this.#target(command));
    else if (this.#player !== undefined) this.pause();
    else {
      this.#controls.showPlaying(true);
      this.#play(this.#step < this.#timeline.last ? this.#step + 1 : 0);
    }
  }

  #target(move: Move): number {
    const [timeline, step] = [this.#timeline, this.#step];
    const targets = {
      first: () => 0,
      back: () => step - 1,
      forward: () => step + 1,
      last: () => timeline.last,
      over: () => timeline.over(step),
      next_note: () => timeline.note(step, 1),
      previous_note: () => timeline.note(step, -1),
    };
    return targets[move]();
  }

  #play(step: number): void {
    const reading = (this.#timeline.steps[step].note?.length ?? 0) * PLAY_MS.noteCharacter;
    this.#player = setTimeout(() => this.#play(step + 1), PLAY_MS.step + reading);
    this.#move(step);
    if (step === this.#timeline.last) this.pause();
  }

  #move(step: number): void {
    if (this.#locked) return;
    this.#step = this.#within(step);
    this.#draw();
    this.element.dispatchEvent(new Event("kodizi-step", { bubbles: true }));
    this.#place();
  }

  #within(step: number): number {
    return Math.max(0, Math.min(Math.trunc(step) || 0, this.#timeline.last));
  }

  #draw(): void {
    const [timeline, step] = [this.#timeline, this.#step];
    const { errorLine = 0, halted = false } = this.#options;
    this.element.toggleAttribute("data-at-end", step === timeline.last);
    this.code.draw(timeline, step, step === timeline.outcome ? errorLine : 0);
    this.#controls.draw(timeline, step, this.#locked);
    this.#tell(
      narrate(timeline, step, halted, this.#templates),
      Boolean(timeline.steps[step].note),
    );
    this.#state.draw(timeline, step);
    this.output.draw(timeline.printedAt(step), { marksFresh: true });
    clearTimeout(this.#completer);
    if (!step) return;
    this.#completer = setTimeout(() => {
      this.#state.complete();
      this.output.complete();
    }, PAUSE_MS);
  }

  #place(): void {
    this.code.place();
    this.output.place();
    this.#state.place();
    this.#note.scrollTop = 0;
  }

  #tell(nodes: Node[], authored: boolean): void {
    patchChildren(this.#note, [element("span", {}, ...nodes)]);
    this.#note.toggleAttribute("data-authored", authored);
  }
}
