import { element, required } from "../shared/dom.ts";
import { icon } from "../shared/icons.ts";
import { isCount, isList } from "./data.ts";
import { t } from "./messages.ts";
import { type Answer, copyOf, type Sheet, textOf } from "./sheet.ts";

export class Choices implements Answer {
  readonly #rows: HTMLElement[];
  readonly #inputs: HTMLInputElement[];

  constructor(protected readonly sheet: Sheet) {
    this.#rows = [...sheet.answer.querySelectorAll<HTMLElement>(".kz-choice")];
    this.#inputs = this.#rows.map((row) => required<HTMLInputElement>(row, "input"));
    for (const input of this.#inputs) {
      input.addEventListener("change", () => {
        this.#unmark();
        sheet.edited();
      });
      input.addEventListener("keydown", (event) => {
        if (event.key.startsWith("Arrow")) event.stopPropagation();
        if (event.key === "Enter") sheet.check();
      });
    }
  }

  check(): void {
    const { sheet } = this;
    const { right } = sheet.data.deal;
    const chosen = this.#chosen();
    const wrong = chosen.filter((position) => !right[position]);
    const isMultiple = this.#inputs[0].type === "checkbox";
    const isShort = isMultiple && right.some((is, position) => is && !chosen.includes(position));
    this.#unmark();
    if (!chosen.length) sheet.say("neutral", t("unchosen"));
    else if (wrong.length || isShort) {
      for (const position of wrong) this.#mark(position, "wrong");
      const reasons = wrong.map((position) => this.#reason(position));
      sheet.say("wrong", t("wrong"), ...reasons, isShort && element("p", {}, t("choices_missing")));
    } else {
      for (const position of chosen) this.#mark(position, "right");
      sheet.solve();
      sheet.say("right", t("right"), ...chosen.map((position) => this.#reason(position)));
    }
    sheet.changed();
  }

  snapshot() {
    const answer = this.#chosen();
    const texts = answer.map((position) => textOf(required(this.#rows[position], "label > div")));
    return answer.length ? { answer, text: texts.join("\n") } : null;
  }

  restore(answer: unknown): boolean {
    const inputs = this.#inputs;
    if (!isList(answer, isCount) || answer.some((position) => !inputs[position])) return false;
    if (inputs[0].type === "radio" && answer.length > 1) return false;
    for (const [position, input] of inputs.entries()) input.checked = answer.includes(position);
    this.#unmark();
    return true;
  }

  clear(): void {
    this.restore([]);
  }

  #chosen(): number[] {
    return this.#inputs.flatMap((input, position) => (input.checked ? [position] : []));
  }

  #reason(position: number): HTMLElement {
    return copyOf(this.sheet.solution.querySelectorAll(":scope > .kz-reason")[position]);
  }

  #mark(position: number, state: "right" | "wrong"): void {
    this.#rows[position].dataset.state = state;
    required(this.#rows[position], "label").append(icon(state === "right" ? "check" : "close"));
  }

  #unmark(): void {
    for (const row of this.#rows) {
      delete row.dataset.state;
      row.querySelector("label > .kz-icon")?.remove();
    }
  }
}
