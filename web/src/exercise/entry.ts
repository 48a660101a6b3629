import catalogue from "../../../src/kodizi/messages/app.json" with { type: "json" };
import { element, keepKeysInside, required } from "../shared/dom.ts";
import { icon } from "../shared/icons.ts";
import { translator } from "../shared/translate.ts";
import { site } from "../site.ts";
import { judge } from "./answers.ts";
import { t } from "./messages.ts";
import { NumberError, readNumber } from "./numbers.ts";
import { copyOf, type Sheet, textOf } from "./sheet.ts";

const explain = translator(catalogue);

export interface Marking {
  /** "read" is all that homework tells of an answer. */
  state: "right" | "wrong" | "read" | "unread" | "empty";
  comment?: HTMLElement;
}

/** A labelled one-line field. */
export class Entry {
  readonly input: HTMLInputElement;
  readonly #label: HTMLElement;
  readonly #mark = element("span", { class: "kz-entry-mark" });

  static all(sheet: Sheet, check: () => void): Entry[] {
    const rows = sheet.answer.querySelectorAll<HTMLElement>(":scope > .kz-entry");
    return [...rows].map((row, position) => new Entry(sheet, row, position, check));
  }

  private constructor(
    private readonly sheet: Sheet,
    readonly row: HTMLElement,
    private readonly position: number,
    check: () => void,
  ) {
    this.input = required<HTMLInputElement>(row, "label > input");
    this.#label = required(row, "label > div");
    row.append(this.#mark);
    // Not every browser makes a name out of a formula.
    const formula = this.#label.querySelector("math");
    if (formula && textOf(formula) === textOf(this.#label)) this.input.ariaLabel = textOf(formula);
    keepKeysInside(this.input);
    this.input.addEventListener("input", () => {
      this.#show();
      sheet.edited();
    });
    this.input.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && !event.isComposing) check();
    });
  }

  get line(): string {
    return `${textOf(this.#label)}: ${this.input.value}`;
  }

  set(text: string): void {
    this.input.value = text;
    this.#show();
  }

  /** Judges what is typed, and shows the result beside it. */
  mark(): Marking {
    const marking = this.#judge();
    this.#show(marking.state);
    return marking;
  }

  /** A comment under the field's own label, for when there are several fields. */
  named(comment: HTMLElement): HTMLElement {
    const name = copyOf(this.#label);
    name.className = "kz-comment-name";
    return element("div", { class: "kz-comment" }, name, comment);
  }

  #judge(): Marking {
    if (!this.input.value.trim()) return { state: "empty" };
    try {
      const { homework } = this.sheet.data;
      if (homework?.numeric[this.position]) readNumber(this.input.value, site().job.decimal);
      if (homework) return { state: "read" };
      const field = this.sheet.data.deal.fields[this.position];
      const { outcome, remark } = judge(field, this.input.value, site().job.decimal);
      const comment = this.sheet.remark(remark);
      if (outcome === "right") return { state: "right", comment };
      return { state: "wrong", comment: comment ?? element("p", {}, t(`outcome_${outcome}`)) };
    } catch (error) {
      if (!(error instanceof NumberError)) throw error;
      const comment = element("p", {}, explain(`number_${error.reason}`, error.values));
      return { state: "unread", comment };
    }
  }

  #show(state: Marking["state"] = "empty"): void {
    this.row.dataset.state = state;
    this.input.setAttribute("aria-invalid", String(state === "wrong" || state === "unread"));
    this.#mark.replaceChildren();
    if (state === "right" || state === "wrong") {
      this.#mark.append(icon(state === "right" ? "check" : "close"));
    }
  }
}
