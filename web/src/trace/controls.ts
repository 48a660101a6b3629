/** The stepper's buttons, its scrubber and its keys. */

import { type ButtonOptions, button, relabel, setEnabled } from "../shared/button.ts";
import { element, svgElement } from "../shared/dom.ts";
import { t } from "./messages.ts";
import { patchChildren } from "./patch.ts";
import type { Timeline } from "./timeline.ts";

export type Move = "first" | "back" | "forward" | "last" | "over" | "next_note" | "previous_note";
export type Command = Move | "play";

const KEYS: Record<string, Command> = {
  ArrowRight: "forward",
  ArrowLeft: "back",
  "Shift+ArrowRight": "next_note",
  "Shift+ArrowLeft": "previous_note",
  Home: "first",
  End: "last",
  o: "over",
  " ": "play",
};

const BUTTONS = {
  first: { icon: "first", look: "icon", keys: "Home" },
  back: { icon: "back", keys: "←" },
  forward: { icon: "forward", look: "primary", keys: "→" },
  last: { icon: "last", look: "icon", keys: "End" },
  play: { icon: "play", look: "icon" },
  over: { icon: "over", look: "icon", keys: "O" },
  next_note: { icon: "note", look: "icon", keys: "Shift+→" },
} satisfies Partial<Record<Command, ButtonOptions>>;

const MOST_TICKS = 60;

export function commandOf(event: KeyboardEvent): Command | undefined {
  if (event.ctrlKey || event.metaKey || event.altKey) return undefined;
  const pressable = event.target instanceof Element && event.target.closest("button, summary");
  if (event.key === " " && pressable) return undefined;
  // The arrows are the only keys that scroll a wide pane sideways.
  const pane = event.target instanceof Element && event.target.closest(".kz-panes [tabindex]");
  if (event.key.startsWith("Arrow") && pane && pane.scrollWidth > pane.clientWidth)
    return undefined;
  return KEYS[(event.shiftKey ? "Shift+" : "") + event.key];
}

export class Controls {
  readonly element = element("div", {
    class: "kz-controls",
    role: "group",
    "aria-label": t("controls"),
  });
  readonly #buttons = new Map<Command, HTMLButtonElement>();
  readonly #scrubber = element("input", { type: "range", min: 0, "aria-label": t("step") });
  readonly #ticks = svgElement("svg", { "aria-hidden": "true" });
  readonly #counter = element("span", { "data-part": "counter", "aria-hidden": "true" });

  constructor(obey: (command: Command) => void, seek: (step: number) => void) {
    for (const command of Object.keys(BUTTONS) as (keyof typeof BUTTONS)[]) {
      const made = button(t(command), () => obey(command), BUTTONS[command]);
      made.dataset.command = command;
      this.#buttons.set(command, made);
    }
    this.#scrubber.addEventListener("input", () => seek(this.#scrubber.valueAsNumber));
    const track = element("div", { class: "kz-scrubber" }, this.#ticks, this.#scrubber);
    this.element.append(
      element("div", { class: "kz-buttons" }, ...this.#buttons.values()),
      element("div", { class: "kz-position" }, track, this.#counter),
    );
  }

  load({ last, noted }: Timeline): void {
    this.#scrubber.max = String(last);
    this.#counter.style.minWidth = `${2 * String(last + 1).length + 2}ch`;
    const ticks = last && noted.length <= MOST_TICKS ? noted : [];
    this.#ticks.replaceChildren(
      ...ticks.map((step) => svgElement("circle", { cx: `${(100 * step) / last}%`, r: 1.5 })),
    );
  }

  draw({ last, noted }: Timeline, step: number, locked: boolean): void {
    this.#scrubber.value = String(step);
    this.#scrubber.disabled = locked;
    this.#scrubber.ariaValueText = t("position", { step: step + 1, steps: last + 1 });
    this.#scrubber.style.setProperty("--kz-done", String(step / (last || 1)));
    patchChildren(this.#counter, [new Text(`${step + 1} / ${last + 1}`)]);
    const possible: Partial<Record<Command, boolean>> = {
      first: step > 0,
      back: step > 0,
      play: last > 0,
      next_note: step < (noted.at(-1) ?? 0),
    };
    for (const [command, made] of this.#buttons) {
      setEnabled(made, !locked && (possible[command] ?? step < last));
    }
  }

  showPlaying(playing: boolean): void {
    const made = this.#buttons.get("play");
    const state = playing ? "pause" : "play";
    if (made) relabel(made, t(state), { icon: state, look: "icon" });
  }
}
