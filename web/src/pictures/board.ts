/** Draws a step's pictures into a pane. This is where the pictures' own code begins. */

import type { Pictures } from "../protocol.ts";
import { element } from "../shared/dom.ts";
import { hasUntrustedDrawings, loadCleaner } from "../trace/figures.ts";
import type { Timeline } from "../trace/timeline.ts";
import { type Kinds, loadKinds } from "./kinds.ts";
import { t } from "./messages.ts";
import { Moment } from "./moment.ts";
import { Panel } from "./panel.ts";
import { roomsIn } from "./rooms.ts";
import { ACTIVITY, type Size } from "./scene.ts";
import { type Subject, subjectsOf } from "./subjects.ts";

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Fetches the libraries that this trace needs, and no others. */
export async function loadLibraries({ trace }: Timeline, plan: Pictures): Promise<Kinds> {
  const [kinds] = await Promise.all([
    loadKinds(plan),
    hasUntrustedDrawings(trace) && loadCleaner(),
  ]);
  return kinds;
}

export class Board {
  readonly #columns = [element("div"), element("div")];
  #panels = new Map<string, Panel>();
  /** The pictures that the reader has switched to text. */
  readonly #asText = new Set<string>();
  #step = Number.NaN;

  constructor(
    private readonly pane: HTMLElement,
    private readonly timeline: Timeline,
    private readonly plan: Pictures,
    private readonly kinds: Kinds,
    private readonly onSwitch: () => void,
  ) {
    pane.replaceChildren(...this.#columns);
    for (const column of this.#columns) column.dataset.empty = t("none_yet");
  }

  /** Returns the objects that it shows. */
  draw(step: number, pane: Size, zoom: number): Set<number> {
    const moment = new Moment(this.timeline, this.plan, step);
    const isSingleStep = Math.abs(step - this.#step) === 1 && !reducedMotion.matches;
    const direction = isSingleStep ? step - this.#step : 0;
    const subjects = subjectsOf(moment, this.kinds);
    const size = { width: pane.width / zoom, height: pane.height / zoom };
    const rooms = roomsIn(size, this.plan, subjects.length);
    const pictured = new Set<number>();
    const panels = new Map<string, Panel>();
    const columns: HTMLElement[][] = [[], []];
    for (const subject of subjects) {
      const panel =
        this.#panels.get(subject.key) ?? new Panel(subject, () => this.#switch(subject));
      const isOn = !this.#asText.has(subject.key);
      const room = rooms.of(subject.kind);
      panels.set(subject.key, panel);
      panel.name(subject.title, isOn);
      columns[Number(rooms.hasColumns && this.#standsRight(subject, columns[0].length))].push(
        panel.element,
      );
      if (!isOn) continue;
      const { drawings } = this.timeline;
      if (subject.draw) {
        const scene = subject.draw(room);
        // A row of cells is never shrunk for its pointers, and grows only where it is alone.
        const least = this.plan.rows > 1 ? scene.height : Math.max(scene.height, room.height);
        const height = subject.kind === "cells" ? least : room.height;
        panel.show(scene, { width: room.width, height }, zoom, direction);
      } else {
        panel.showFigure(
          drawings.at(step) ?? "",
          drawings.changed(step - 1, step),
          room.height * zoom,
        );
      }
      for (const number of subject.objects) pictured.add(number);
    }
    for (const [index, column] of this.#columns.entries()) arrange(column, columns[index]);
    this.pane.toggleAttribute("data-columns", rooms.hasColumns);
    this.pane.toggleAttribute("data-stacked", this.plan.rows + this.plan.figures > 1);
    this.pane.toggleAttribute("data-bare", !subjects.length);
    this.pane.toggleAttribute(
      "data-as-text",
      subjects.some(({ key }) => this.#asText.has(key)),
    );
    this.#panels = panels;
    this.#step = step;
    return pictured;
  }

  /** What the step did, which has to be in view: the first that changed, down to the last. */
  get busiest(): HTMLElement[] {
    const all = [...this.#panels].map(([key, { element, activity }]) => {
      // The variables tell of a call as well, so it does not draw the eye from the data.
      return {
        element,
        activity: key === "calls" && this.#panels.size > 1 ? ACTIVITY.none : activity,
      };
    });
    const most = Math.max(ACTIVITY.read, ...all.map(({ activity }) => activity));
    return all.filter(({ activity }) => activity === most).map(({ element }) => element);
  }

  #standsRight({ kind }: Subject, onTheLeft: number): boolean {
    const isRow = kind === "cells" || kind === "chain";
    return this.plan.figures ? isRow || kind === "calls" || onTheLeft > 0 : !isRow;
  }

  #switch({ key }: Subject): void {
    if (!this.#asText.delete(key)) this.#asText.add(key);
    this.onSwitch();
  }
}

/** Moves no panel that is in its place, which would take the focus from its switch. */
function arrange(column: HTMLElement, panels: HTMLElement[]): void {
  for (const child of [...column.children])
    if (!panels.includes(child as HTMLElement)) child.remove();
  for (const [index, panel] of panels.entries()) {
    if (column.children[index] !== panel)
      column.insertBefore(panel, column.children[index] ?? null);
  }
}
