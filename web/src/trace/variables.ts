/** The call stack with each frame's variables, and beside it the objects that names share. */

import type { Step, Value } from "../protocol.ts";
import { element, svgElement } from "../shared/dom.ts";
import { arrows } from "./arrows.ts";
import { t } from "./messages.ts";
import { patchChildren } from "./patch.ts";
import { reveal, scrollable } from "./scroll.ts";
import { sharedObjects } from "./sharing.ts";
import type { Frame, Timeline } from "./timeline.ts";
import { sameValue, ValueWriter } from "./values.ts";

const MOST_FRAMES = 6;
/** Characters for all the values of one step, and the least that one of them gets. */
const ROOM = 2000;
const LEAST_ROOM = 60;
/** A pane that is lower than this has its variables in a flow, and not in a column. */
const STRIP_LINES = 4;

interface Variable {
  name: string;
  value: Value;
  before: Value | null;
}

type Writer = () => ValueWriter;

export class VariablesView {
  readonly element = scrollable(element("div", { "data-part": "variables" }), t("variables"));
  readonly #diagram = element("div", { class: "kz-diagram" });
  readonly #arrows = svgElement("svg", { class: "kz-arrows", "aria-hidden": "true" });

  constructor() {
    this.element.append(this.#arrows, this.#diagram);
    new ResizeObserver(() => {
      const lineHeight = parseFloat(getComputedStyle(this.element).lineHeight);
      this.#diagram.classList.toggle(
        "kz-strip",
        this.element.offsetHeight < STRIP_LINES * lineHeight,
      );
      this.place();
    }).observe(this.element);
  }

  /** The `pictured` objects are only named, since a picture shows them. */
  draw(timeline: Timeline, step: number, pictured: ReadonlySet<number>): void {
    const frames = visibleFrames(timeline, step);
    const variables = frames.map((frame) => variablesOf(frame, step, timeline.steps[step]));
    const values = variables.flat().map(({ value }) => value);
    const shared = sharedObjects(timeline, step, values, pictured);
    const large = values.filter((value) => typeof value === "number" || value[1].length > 40);
    const room = Math.max(LEAST_ROOM, Math.floor(ROOM / (large.length + shared.size + 1)));
    const writer = () => new ValueWriter(timeline, step, room, shared, pictured);

    const stack = element("div", { class: "kz-stack" });
    for (const [index, frame] of frames.entries()) {
      const callee: Frame | undefined = frames[index + 1];
      const hidden = callee ? callee.depth - frame.depth - 1 : 0;
      const box = frameBox(frame, variables[index], writer);
      if (!callee) box.append(...outcome(timeline.steps[step], writer));
      else if (!hidden) box.firstElementChild?.append(waiting(callee.callerLine));
      box.toggleAttribute("data-current", !callee);
      stack.append(box);
      if (hidden) {
        stack.append(
          element("div", { class: "kz-caption" }, t("hidden_frames", { count: hidden })),
        );
      }
    }
    const boxes = [...shared].map(([number, label]) => {
      return objectBox(label, timeline.objectAt(number, step)?.type ?? "", writer(), number);
    });
    const objects = boxes.length ? [element("div", { class: "kz-objects" }, ...boxes)] : [];
    patchChildren(this.#diagram, [stack, ...objects]);
  }

  /** What needs the page's layout, kept apart from `draw` so that a step lays out only once. */
  place(): void {
    const current = this.#diagram.querySelector<HTMLElement>("[data-current]");
    const changed = [...this.#diagram.querySelectorAll<HTMLElement>("[data-changed]")];
    const own = changed.filter((row) => current?.contains(row));
    const focus = (own.length ? own : changed).filter((row) => row.offsetHeight);
    this.element.scrollTop = 0;
    if (current) reveal(this.element, current);
    if (focus.length) reveal(this.element, focus[0], focus.at(-1), 4);
    // In a value of many lines, the entry that changed.
    const entry = focus[0]?.querySelector("mark");
    if (entry) reveal(this.element, entry, entry, 4);
    this.#drawArrows();
  }

  #drawArrows(): void {
    const isStrip = this.#diagram.classList.contains("kz-strip"); // its badges are enough
    patchChildren(this.#arrows, isStrip ? [] : arrows(this.#diagram));
  }
}

function visibleFrames(timeline: Timeline, step: number): Frame[] {
  const frames: Frame[] = [];
  const most = Math.min(timeline.trace.window, MOST_FRAMES);
  let frame = timeline.frameAt(step);
  for (; frame?.caller && frames.length < most; frame = frame.caller) frames.unshift(frame);
  const module = timeline.frames.get(0);
  return module ? [module, ...frames] : frames;
}

/** The state after a recording's end follows no step, so nothing in it counts as changed. */
function variablesOf(frame: Frame, step: number, { event }: Step): Variable[] {
  return [...frame.variables].flatMap(([name, versions]) => {
    const value = versions.at(step);
    return value === null
      ? []
      : [{ name, value, before: event === "end" ? value : versions.at(step - 1) }];
  });
}

function frameBox(frame: Frame, variables: Variable[], writer: Writer): HTMLElement {
  const heading = frame.caller ? element("code", {}, frame.name) : t("module");
  const box = element(
    "div",
    { class: "kz-frame" },
    element("div", { class: "kz-caption" }, heading),
  );
  // The module's functions, classes and imports would crowd out the values that change.
  const definitions = frame.caller ? [] : variables.filter(isDefinition);
  if (definitions.length) {
    const names = definitions.map(({ name }) => name).join(", ");
    box.append(element("div", { class: "kz-definitions" }, `${t("definitions")} ${names}`));
  }
  for (const variable of variables) {
    if (!definitions.includes(variable)) box.append(variableRow(variable, writer()));
  }
  if (!variables.length && !frame.caller) {
    box.append(element("div", { class: "kz-definitions" }, t("no_variables")));
  }
  return box;
}

function isDefinition({ name, value }: Variable): boolean {
  return (
    typeof value !== "number" &&
    value[0] === "name" &&
    (value[1].includes(name) || /^(module |type hint$)/.test(value[1]))
  );
}

function variableRow({ name, value, before }: Variable, writer: ValueWriter): HTMLElement {
  const written = writer.value(value);
  const assigned = !sameValue(value, before);
  if (assigned && Array.isArray(before) && before[1].length < 20) written.dataset.was = before[1];
  const changed = assigned || writer.changed;
  return element(
    "div",
    {
      class: "kz-variable",
      "data-name": name,
      "data-pictured": writer.isPictured(value),
      "data-changed": changed && (assigned ? "value" : "contents"),
    },
    element("span", { class: "kz-name" }, name),
    " ",
    written,
    changed && element("span", { class: "kz-unseen" }, ` (${t("changed")})`),
    " ",
  );
}

function waiting(line: number): HTMLElement | string {
  return line ? element("span", { class: "kz-waiting" }, ` ${t("waits", { line })}`) : "";
}

function outcome({ event, value, raised }: Step, writer: Writer): HTMLElement[] {
  const row = (kind: "returned" | "yielded" | "raised", shown: HTMLElement) => [
    element(
      "div",
      { class: "kz-variable", "data-outcome": kind, "data-changed": true },
      element("span", { class: "kz-name" }, t(kind)),
      " ",
      shown,
    ),
  ];
  if (raised) return row("raised", element("span", { class: "kz-value" }, raised));
  if (value === undefined) return [];
  return row(event === "yield" ? "yielded" : "returned", writer().value(value));
}

function objectBox(label: number, type: string, writer: ValueWriter, number: number): HTMLElement {
  const contents = writer.contents(number);
  const badge = element("span", { class: "kz-badge" }, String(label));
  return element(
    "div",
    { class: "kz-object", "data-object": label, "data-changed": writer.changed },
    element("div", { class: "kz-caption" }, badge, ` ${type} `),
    contents,
  );
}
