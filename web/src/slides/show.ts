/** A lecture from its first slide until the speaker leaves, over any number of pages. */

import type ExerciseElement from "../exercise/element.ts";
import { pressEscapeButton } from "../shared/button.ts";
import type TraceElement from "../trace/element.ts";
import { type Address, lectureIn } from "./address.ts";
import { Deck } from "./deck.ts";
import { type Command, commandOf, isTraceFirst } from "./keys.ts";
import { t } from "./messages.ts";
import { keepForReload, restoreAfterReload } from "./positions.ts";
import { Presenter } from "./presenter.ts";

const RESIZE_PAUSE_MS = 200;

export class Show {
  #deck: Deck | undefined;
  /** Opening takes a moment, and whatever is asked for meanwhile waits its turn. */
  #queue: Promise<void> = Promise.resolve();
  #size = "";
  #resizer: ReturnType<typeof setTimeout> | undefined;
  readonly #presenter = new Presenter((command) => this.#obey(command));

  constructor() {
    // Capturing, because apps keep keys to themselves and the theme has shortcuts of its own.
    addEventListener("keydown", (event) => isTraceFirst(event) || this.#press(event), true);
    addEventListener("resize", () => {
      clearTimeout(this.#resizer);
      this.#resizer = setTimeout(() => this.#refit(), RESIZE_PAUSE_MS);
    });
    addEventListener("pagehide", () => this.#deck && keepForReload(this.#deck.slide.parts));
    // Paper gets the whole page, not one slide.
    addEventListener("beforeprint", () => this.#leave());
  }

  open(address: Address): void {
    this.#enqueue(async () => {
      const lecture = lectureIn(document) ?? this.#deck?.lecture;
      if (!lecture) return;
      if (this.#deck?.lecture !== lecture || this.#size !== screenSize())
        await this.#build(lecture);
      this.#deck?.goTo(address);
      if (this.#deck) restoreAfterReload(this.#deck.slide.parts);
    });
  }

  close(): void {
    this.#enqueue(() => this.#end());
  }

  #enqueue(task: () => void | Promise<void>): void {
    this.#queue = this.#queue.then(task).catch(reportError);
  }

  async #build(lecture: HTMLElement): Promise<void> {
    const old = this.#deck;
    this.#deck = undefined;
    // Slides are cut by measuring, so formulas, images and exercises must have their real size.
    const images = [...lecture.querySelectorAll("img")].filter((image) => image.loading !== "lazy");
    // And the clicker would pass over a trace whose steps are still on their way.
    const widgets = lecture.querySelectorAll<ExerciseElement | TraceElement>(
      "kodizi-exercise, kodizi-trace",
    );
    await Promise.allSettled([
      ...[...document.fonts].map((font) => font.load()),
      ...images.map((image) => image.decode()),
      ...[...widgets].map(({ ready }) => ready),
    ]);
    old?.end();
    document.documentElement.toggleAttribute("data-presenting", true);
    this.#size = screenSize();
    const deck = new Deck(lecture, this.#presenter, (command) => this.#obey(command));
    deck.element.addEventListener("keydown", (event) => {
      if (!event.defaultPrevented) this.#press(event);
      event.stopPropagation();
    });
    await deck.start();
    this.#deck = deck;
  }

  #refit(): void {
    // A phone's keyboard resizes the window too, and new slides would take the focus away.
    const isTyping = document.activeElement?.matches("input, textarea, [contenteditable]");
    this.#enqueue(() => {
      if (this.#deck && !isTyping) this.open(this.#deck.slide.address);
    });
  }

  #end(): void {
    if (!this.#deck) return;
    this.#deck.end();
    this.#deck = undefined;
    this.#presenter.close();
    document.documentElement.removeAttribute("data-presenting");
    if (document.fullscreenElement) void document.exitFullscreen();
  }

  #leave(): void {
    if (!this.#deck) return;
    const { heading } = this.#deck.slide;
    this.#end();
    history.replaceState(history.state, "", `#${encodeURIComponent(heading.id)}`);
    heading.tabIndex = -1;
    heading.focus({ preventScroll: true });
    heading.style.scrollMarginTop = "3.6rem"; // the theme's header covers the top
    heading.scrollIntoView({ behavior: "instant" });
  }

  #press(event: KeyboardEvent): void {
    if (!this.#deck) return;
    const { reveal } = this.#deck.stage;
    const command = commandOf(event);
    const inOverview: Record<string, () => void> = {
      ArrowLeft: () => reveal.left(),
      ArrowRight: () => reveal.right(),
      ArrowUp: () => reveal.up(),
      ArrowDown: () => reveal.down(),
      Enter: () => reveal.toggleOverview(false),
    };
    // The glossary closes its own tooltip.
    if (command === "escape" && document.getElementById("kz-tooltip")) return;
    if (reveal.isOverview() && event.key in inOverview) inOverview[event.key]();
    else if (command) this.#obey(command);
    else {
      if (event.target === document.body) event.stopPropagation();
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }

  #obey(command: Command | "leave"): void {
    const deck = this.#deck;
    if (!deck) return;
    const { reveal } = deck.stage;
    if (reveal.isPaused() && command !== "leave") {
      reveal.togglePause(false);
      return;
    }
    const step = (direction: 1 | -1) =>
      reveal.isOverview() ? deck.turn(direction) : deck.step(direction);
    const actions: Record<typeof command, () => unknown> = {
      forward: () => step(1),
      back: () => step(-1),
      next_slide: () => deck.turn(1),
      previous_slide: () => deck.turn(-1),
      first: () => deck.go(0),
      last: () => deck.go(-1),
      overview: () => reveal.toggleOverview(),
      pause: () => reveal.togglePause(),
      notes: () => (this.#presenter.open() ? deck.draw() : deck.toolbar.say(t("blocked"))),
      full_screen: () =>
        document.fullscreenElement
          ? document.exitFullscreen()
          : document.fullscreenEnabled && document.documentElement.requestFullscreen(),
      escape: () => {
        if (reveal.isOverview()) reveal.toggleOverview(false);
        else if (!pressEscapeButton(deck.slide.element)) this.#leave();
      },
      leave: () => this.#leave(),
    };
    actions[command]();
  }
}

function screenSize(): string {
  return `${innerWidth}x${innerHeight}`;
}
