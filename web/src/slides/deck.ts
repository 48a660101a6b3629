/** One page as slides, laid out for one shape of screen. */

import { element } from "../shared/dom.ts";
import { type Address, END, hashOf } from "./address.ts";
import { type Lecture, neighbour } from "./chapter.ts";
import type { Command } from "./keys.ts";
import { Loans } from "./loans.ts";
import { t } from "./messages.ts";
import { sectionsOf } from "./outline.ts";
import { paginate } from "./paginate.ts";
import { rewind, windToEnd } from "./positions.ts";
import type { Presenter } from "./presenter.ts";
import type { Slide } from "./slide.ts";
import { Stage } from "./stage.ts";
import { Toolbar } from "./toolbar.ts";

export class Deck {
  readonly stage = new Stage();
  readonly toolbar: Toolbar;
  readonly element: HTMLElement;
  readonly #loans = new Loans();
  readonly #path = location.pathname;
  #slides: Slide[] = [];
  #next: Lecture | undefined;
  #search: Promise<void> | undefined;

  constructor(
    readonly lecture: HTMLElement,
    private readonly presenter: Presenter,
    obey: (command: Command | "leave") => void,
  ) {
    this.toolbar = new Toolbar(document.title, obey);
    const attributes = { class: "kz-deck md-typeset", role: "main", "aria-label": t("present") };
    this.element = element("div", attributes, this.stage.element, this.toolbar.element);
    this.element.tabIndex = -1;
  }

  get slide(): Slide {
    return this.#slides[this.stage.index];
  }

  async start(): Promise<void> {
    document.body.append(this.element);
    this.#slides = paginate(sectionsOf(this.lecture), this.stage.element, this.#loans);
    await this.stage.start(this.#slides, () => this.draw());
    // Dragging a slider or selecting code is not a swipe.
    for (const card of this.element.querySelectorAll(".kz-card")) {
      card.setAttribute("data-prevent-swipe", "");
    }
    this.#search = neighbour("next").then((next) => {
      this.#next = next;
      this.draw();
    });
  }

  end(): void {
    this.#loans.giveBack();
    this.stage.reveal.destroy();
    this.element.remove();
  }

  goTo({ heading, block }: Address): void {
    const own = this.#slides.filter(({ address }) => address.heading === heading);
    const start = own.findLast(({ address }) => address.block <= block)?.address.block;
    const slide = own.find(({ address }) => address.block === start) ?? own[0];
    this.go(heading === END.heading ? -1 : Math.max(0, this.#slides.indexOf(slide)));
    if (heading === END.heading) windToEnd(this.slide.parts);
  }

  /** A negative index counts from the end. */
  go(index: number): void {
    this.stage.go(index < 0 ? this.#slides.length + index : index);
    this.draw();
  }

  /** One press of a clicker. The way back shows every step of the way forward. */
  step(direction: 1 | -1): void {
    const from = this.slide;
    if (!from.advance(direction)) this.turn(direction);
    if (this.slide !== from) (direction > 0 ? rewind : windToEnd)(this.slide.parts);
    this.drawForSpeaker();
  }

  /** To the neighbouring slide; past either end, to the chapter's neighbouring page. */
  turn(direction: 1 | -1): void {
    const index = this.stage.index + direction;
    if (this.#slides[index]) {
      this.go(index);
      // A run leaves a trace at its end.
      if (direction > 0) rewind(this.slide.parts.filter((part) => part.matches("kodizi-trace")));
    } else if (direction > 0) this.#search?.then(() => this.#next && this.toolbar.onward.click());
    else void neighbour("prev").then((previous) => previous && this.#follow(previous.url));
  }

  /** By a link, so that instant navigation takes it and the screen stays full. */
  #follow(url: string): void {
    const link = element("a", { href: url + hashOf(END), hidden: true });
    this.element.appendChild(link).click();
    link.remove();
  }

  draw(): void {
    if (!this.element.isConnected || location.pathname !== this.#path) return;
    const { index, reveal } = this.stage;
    for (const slide of this.#slides) {
      slide.element.inert = slide !== this.slide || reveal.isOverview();
    }
    this.element.toggleAttribute("data-overview", reveal.isOverview());
    this.element.toggleAttribute("data-paused", reveal.isPaused());
    const focused = document.activeElement;
    if (![this.slide.element, this.toolbar.element].some((part) => part.contains(focused))) {
      this.element.focus({ preventScroll: true });
    }
    history.replaceState(history.state, "", hashOf(this.slide.address));
    this.toolbar.draw(this.#slides, index, this.#next);
    this.drawForSpeaker();
  }

  drawForSpeaker(): void {
    this.presenter.draw(this.#slides, this.stage.index);
  }
}
