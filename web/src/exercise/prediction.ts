/** A trace that goes on only as far as the reader has predicted its values. */

import type { Trace } from "../protocol.ts";
import { button } from "../shared/button.ts";
import { element, required } from "../shared/dom.ts";
import { Stepper } from "../trace/stepper.ts";
import { isCount, isList, isRecord, isText } from "./data.ts";
import { Entry } from "./entry.ts";
import { t } from "./messages.ts";
import type { Answer, Sheet } from "./sheet.ts";

export class Prediction implements Answer {
  readonly #entries: Entry[];
  readonly #stepper: Stepper;
  readonly #again = button(t("start_over"), () => this.#startOver(), {
    icon: "reset",
    look: "quiet",
  });
  /** How many predictions have been made rightly. */
  #reached = 0;

  constructor(private readonly sheet: Sheet) {
    this.#entries = Entry.all(sheet, () => this.check());
    this.#stepper = Stepper.around(required(sheet.answer, ".kz-listing"));
    const { steps } = sheet.data.trace;
    const names = new Set(steps.flatMap((step) => step.variables ?? []).map(([, name]) => name));
    this.#stepper.element.style.setProperty("--kz-rows", String(names.size + 1));
    this.#stepper.element.toggleAttribute("data-silent", !steps.some((s) => s.output?.length));
    sheet.answer.prepend(this.#stepper.element);
    sheet.actions.append(this.#again);
    this.#draw();
  }

  check(): void {
    const { sheet } = this;
    const entry = this.#entries[this.#reached];
    const { state, comment } = entry?.mark() ?? { state: "right" };
    if (state === "right") {
      this.#reached = Math.min(this.#reached + 1, this.#entries.length);
      const next = this.#entries[this.#reached];
      this.#draw();
      next?.input.focus({ preventScroll: true });
      if (!next) sheet.solve();
      sheet.say("right", t("right"), element("p", {}, t(next ? "next_prediction" : "trace_open")));
    } else if (state === "wrong") sheet.say("wrong", t("wrong"), comment);
    else sheet.say("neutral", t(state === "empty" ? "empty" : "unread"), comment);
    sheet.changed();
  }

  snapshot() {
    const typed = this.#entries.map(({ input }) => input.value);
    const lines = this.#entries.filter(({ input }) => input.value.trim()).map(({ line }) => line);
    const answer = { typed, reached: this.#reached };
    return lines.length ? { answer, text: lines.join("\n") } : null;
  }

  restore(answer: unknown): boolean {
    if (!isRecord(answer) || !isList(answer.typed, isText) || !isCount(answer.reached))
      return false;
    const { typed, reached } = answer;
    if (typed.length !== this.#entries.length) return false;
    for (const [position, entry] of this.#entries.entries()) entry.set(typed[position]);
    const open = this.#entries.findIndex(
      (each, n) => n >= reached || each.mark().state !== "right",
    );
    this.#reached = open < 0 ? typed.length : open;
    this.#draw();
    return true;
  }

  clear(): void {
    this.restore({ typed: this.#entries.map(() => ""), reached: 0 });
  }

  #startOver(): void {
    this.clear();
    this.#entries[0].input.focus();
    this.sheet.edited();
  }

  #draw(): void {
    const { trace, deal } = this.sheet.data;
    const stepper = this.#stepper;
    for (const [position, { row, input }] of this.#entries.entries()) {
      row.toggleAttribute("data-later", position > this.#reached);
      input.readOnly = position < this.#reached;
    }
    this.#again.hidden = !this.#reached;
    const { pause, step } = deal.fields[this.#reached] ?? {};
    const asked = step === undefined ? 0 : trace.steps[step].line;
    for (const [index, line] of [...stepper.code.listing.children].entries()) {
      line.toggleAttribute("data-asked", index + 1 === asked);
    }
    if (pause === undefined) stepper.show(trace, { step: deal.fields.at(-1)?.step });
    else {
      stepper.show(until(trace, pause), { step: pause });
      stepper.say(t("asked_line", { line: asked }));
    }
  }
}

function until(trace: Trace, last: number): Trace {
  const loops = trace.loops.map((loop) => {
    const rounds = loop.rounds.filter((round) => round <= last);
    return { ...loop, rounds, end: Math.min(loop.end, last) };
  });
  const steps = trace.steps.slice(0, last + 1);
  return { ...trace, steps, loops: loops.filter(({ rounds }) => rounds.length) };
}
