/** Answers of several lines: a predicted output, and an open question. */

import { element, keepKeysInside, required } from "../shared/dom.ts";
import { icon } from "../shared/icons.ts";
import { judge, plainText } from "./answers.ts";
import { isFlag, isList, isRecord, isText } from "./data.ts";
import { t } from "./messages.ts";
import { type Answer, copyOf, type Sheet } from "./sheet.ts";

function writingArea(sheet: Sheet, check: () => void): HTMLTextAreaElement {
  const area = required<HTMLTextAreaElement>(sheet.answer, "textarea");
  keepKeysInside(area);
  area.addEventListener("input", () => sheet.edited());
  area.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) check();
  });
  return area;
}

export class PredictedOutput implements Answer {
  readonly #area: HTMLTextAreaElement;

  constructor(protected readonly sheet: Sheet) {
    this.#area = writingArea(sheet, () => this.check());
  }

  check(): void {
    const { sheet } = this;
    const [field] = sheet.data.deal.fields;
    const typed = this.#area.value;
    const { outcome, remark } = judge(field, typed, ".");
    if (!typed.trim()) sheet.say("neutral", t("empty"));
    else if (outcome === "right") {
      sheet.solve();
      sheet.say("right", t("right"));
    } else {
      const difference = element("p", {}, describeDifference(typed, field.targets[0].text ?? ""));
      sheet.say("wrong", t("wrong"), sheet.remark(remark) ?? difference);
    }
    sheet.changed();
  }

  snapshot() {
    const text = this.#area.value;
    return text.trim() ? { answer: text, text } : null;
  }

  restore(answer: unknown): boolean {
    if (isText(answer)) this.#area.value = answer;
    return isText(answer);
  }

  clear(): void {
    this.restore("");
  }
}

/** Says where to look, without giving the line away. */
function describeDifference(typed: string, printed: string): string {
  const [mine, real] = [typed, printed].map((text) => plainText(text).split("\n"));
  const first = mine.findIndex((line, index) => line !== real[index]);
  if (first < 0) return t("lines_few");
  if (first >= real.length) return t("lines_many");
  if (mine[first].replaceAll(",", ".") === real[first].replaceAll(",", ".")) {
    return t("decimal_point");
  }
  return t("line_differs", { line: first + 1 });
}

/** The reader compares the answer with the model, and ticks the points that it makes. */
export class OpenQuestion implements Answer {
  readonly #area: HTMLTextAreaElement;
  readonly #ticks: HTMLInputElement[] = [];
  readonly #review = element(
    "fieldset",
    { class: "kz-review", hidden: true },
    element("legend", { class: "kz-caption" }, t("points")),
  );

  constructor(private readonly sheet: Sheet) {
    this.#area = writingArea(sheet, () => this.check());
    const points = [...sheet.root.querySelectorAll("[data-point]")].map(copyOf);
    for (const point of points.length ? points : [element("div", {}, t("point"))]) {
      const tick = element("input", { type: "checkbox" });
      tick.addEventListener("change", () => {
        if (!tick.checked) sheet.unsolve();
        this.check();
      });
      this.#ticks.push(tick);
      this.#review.append(
        element("div", { class: "kz-choice" }, element("label", {}, tick, point)),
      );
    }
    // The feedback is above the model answer, and by now out of sight.
    this.#review.append(element("span", { class: "kz-solved" }, icon("check"), t("complete")));
    sheet.solution.append(this.#review);
  }

  check(): void {
    const { sheet } = this;
    if (!this.#area.value.trim()) sheet.say("neutral", t("empty"));
    else {
      this.#review.hidden = false;
      sheet.solution.open = true;
      if (this.#ticks.every((tick) => tick.checked)) {
        sheet.solve();
        sheet.say("right", t("points_done"));
      } else sheet.say("neutral", t("compare"));
    }
    sheet.changed();
  }

  snapshot() {
    const text = this.#area.value;
    const ticks = this.#ticks.map((tick) => tick.checked);
    return text.trim() ? { answer: { text, ticks }, text } : null;
  }

  restore(answer: unknown): boolean {
    if (!isRecord(answer) || !isText(answer.text) || !isList(answer.ticks, isFlag)) return false;
    this.#area.value = answer.text;
    // The author may have changed the points since, which is no reason to lose the text.
    const ticks = answer.ticks.length === this.#ticks.length ? answer.ticks : [];
    for (const [position, tick] of this.#ticks.entries()) tick.checked = ticks[position] ?? false;
    this.#review.hidden = !ticks.includes(true);
    return true;
  }

  clear(): void {
    this.restore({ text: "", ticks: [] });
  }
}
