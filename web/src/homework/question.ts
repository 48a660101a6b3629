/** One exercise of a homework, as the hand-in sees it. */

import { type Homework, isCount, isList, isRecord, isText } from "../exercise/data.ts";
import type ExerciseElement from "../exercise/element.ts";
import { readNumber } from "../exercise/numbers.ts";
import { element, required } from "../shared/dom.ts";
import { site } from "../site.ts";
import { t } from "./messages.ts";
import { variantOf } from "./variant.ts";

export interface HandedAnswer {
  version: string;
  values: Record<string, string>;
  answer: unknown;
  text: string;
}

export class Question {
  readonly #data: Homework;
  readonly #note = element("p", { class: "kz-caption", "data-part": "variant" });
  #values: Record<string, string>;

  constructor(readonly widget: ExerciseElement) {
    this.#data = JSON.parse(widget.dataset.exercise ?? "").homework;
    this.#values = this.#data.variants[0];
    if (this.#isDealt) required(widget, '[data-part="question"]').append(this.#note);
  }

  get title(): string {
    return this.widget.dataset.title ?? "";
  }

  /** What keeps it from being complete. */
  get lack(): "empty" | "incomplete" | "unreadable" | undefined {
    const { answer, text } = this.handed;
    if (!text.trim()) return "empty";
    if (!this.#data.numeric.length || !isList(answer, isText)) return undefined;
    try {
      for (const [position, typed] of answer.entries()) {
        if (typed.trim() && this.#data.numeric[position]) readNumber(typed, site().job.decimal);
      }
    } catch {
      return "unreadable";
    }
    return answer.every((typed) => typed.trim()) ? undefined : "incomplete";
  }

  get handed(): HandedAnswer {
    const { answer = null, text = "" } = this.widget.snapshot() ?? {};
    const { choices } = this.#data;
    return {
      version: this.widget.dataset.version ?? "",
      values: this.#values,
      answer: choices.length && isList(answer, isCount) ? answer.map((n) => choices[n]) : answer,
      text,
    };
  }

  /** Shows the student's own numbers, and without a student number none. */
  deal(number: string | undefined): void {
    if (!this.#isDealt) return;
    const { variants } = this.#data;
    this.#values = number ? variants[variantOf(number, this.widget.id, variants.length)] : {};
    for (const slot of this.widget.querySelectorAll<HTMLElement>("span[data-value]")) {
      slot.textContent = this.#values[slot.dataset.value ?? ""] ?? "…";
    }
    this.#note.textContent = number ? t("dealt_for", { number }) : t("dealt_later");
  }

  /** Shows and saves an answer from a hand-in. False, changing nothing, if it no longer fits. */
  take(handed: unknown): boolean {
    if (!isRecord(handed)) return false;
    const { widget } = this;
    const { choices } = this.#data;
    const { kind, version } = widget.dataset;
    const before = widget.snapshot();
    const answer =
      choices.length && isList(handed.answer, isText)
        ? handed.answer.map((name) => choices.indexOf(name))
        : handed.answer;
    if (!widget.restore({ kind, answer, solved: false })) return false;
    // The same positions are other lines in a changed Parsons problem.
    if (kind === "parsons" && handed.version !== version && this.handed.text !== handed.text) {
      widget.restore(before);
      return false;
    }
    widget.dispatchEvent(new CustomEvent("kodizi-change", { bubbles: true, detail: {} }));
    return true;
  }

  get #isDealt(): boolean {
    return this.#data.variants.length > 1;
  }
}
