/** Above the questions, who the student is. Below them, what is missing, and the hand-in. */

import { isRecord, isText } from "../exercise/data.ts";
import type ExerciseElement from "../exercise/element.ts";
import { button } from "../shared/button.ts";
import { type Child, element, keepKeysInside } from "../shared/dom.ts";
import { notice, textView } from "../work/notice.ts";
import { CHANGED } from "../work/store.ts";
import { MOST_MEGABYTES, offerHandIn, readHandIn } from "./hand-in.ts";
import { t } from "./messages.ts";
import { Question } from "./question.ts";
import { recallStudent, rememberStudent, type Student } from "./student.ts";
import { isStudentNumber } from "./variant.ts";

export class HomeworkPanels {
  readonly #questions: Question[];
  readonly #name = element("input", { class: "kz-field", autocomplete: "name", maxlength: 100 });
  readonly #number = element("input", { class: "kz-field", autocomplete: "off", maxlength: 40 });
  readonly #complaint = element("p", { class: "kz-homework-complaint", role: "alert" });
  readonly #lacks = element("div", { "data-part": "missing" });
  readonly #outcome = element("div", { "aria-live": "polite" });
  /** The work as it was at the last download. */
  #downloaded: string | undefined;

  constructor(widgets: HTMLElement[]) {
    this.#questions = widgets.map((widget) => new Question(widget as ExerciseElement));
    const picker = element("input", { type: "file", hidden: true });
    picker.addEventListener("change", async () => {
      if (picker.files?.[0]) await this.#open(picker.files[0]);
      picker.value = "";
    });
    const fields = element(
      "div",
      { class: "kz-homework-fields" },
      element("label", {}, t("name"), this.#name),
      element("label", {}, t("number"), this.#number),
    );
    const buttons = element(
      "div",
      { class: "kz-button-row" },
      button(t("download"), () => this.#download(), { icon: "download", look: "primary" }),
      button(t("open"), () => picker.click(), { icon: "upload" }),
    );
    const about = element("p", { class: "kz-caption" }, t("about"));
    outermost(widgets[0]).before(panel("student", fields, this.#complaint, about));
    outermost(widgets[widgets.length - 1]).after(
      panel("hand_in", this.#lacks, buttons, picker, this.#outcome),
    );
    for (const field of [this.#name, this.#number]) {
      keepKeysInside(field);
      field.addEventListener("input", () => this.#identify());
    }
    // Every edit is saved, and so is announced, as is work that another tab has done.
    const follow = () => (fields.isConnected ? this.#draw() : removeEventListener(CHANGED, follow));
    addEventListener(CHANGED, follow);
    this.#show(recallStudent());
    setTimeout(follow); // saved work may still be on its way into the exercises
  }

  get #student(): Student {
    return { name: this.#name.value.trim(), number: this.#number.value.replace(/\s/g, "") };
  }

  get #work(): string {
    return JSON.stringify([this.#student, this.#questions.map(({ handed }) => handed)]);
  }

  #show({ name, number }: Student): void {
    [this.#name.value, this.#number.value] = [name, number];
    this.#identify();
  }

  #identify(): void {
    const student = this.#student;
    const isValid = isStudentNumber(student.number);
    rememberStudent(student);
    for (const question of this.#questions) question.deal(isValid ? student.number : undefined);
    this.#complain(student.number && !isValid ? this.#number : undefined);
    this.#draw();
  }

  #complain(about: HTMLInputElement | undefined): void {
    for (const field of [this.#name, this.#number]) field.ariaInvalid = String(field === about);
    this.#complaint.textContent = about ? t(about === this.#name ? "no_name" : "no_number") : "";
  }

  #draw(): void {
    const rows = this.#questions.flatMap(({ lack, title, widget }) => {
      const link = element("a", { href: `#${widget.id}` }, title);
      return lack ? [element("li", {}, link, `: ${t(lack)}`)] : [];
    });
    const list = rows.length > 0 && element("ul", {}, ...rows);
    const drawn = element("div", {}, element("p", {}, t(list ? "missing" : "complete")), list);
    // A link that has the focus must outlast a redrawing that changes nothing.
    if (!drawn.isEqualNode(this.#lacks.firstChild)) this.#lacks.replaceChildren(drawn);
    if (this.#downloaded && this.#downloaded !== this.#work) {
      this.#downloaded = undefined;
      this.#outcome.replaceChildren(notice("changed", t("download_again")));
    }
  }

  #download(): void {
    const student = this.#student;
    if (!student.name || !isStudentNumber(student.number)) {
      const field = student.name ? this.#number : this.#name;
      this.#complain(field);
      field.scrollIntoView({ block: "center" });
      field.focus();
      return;
    }
    const file = offerHandIn(student, this.#questions);
    this.#downloaded = file && this.#work;
    this.#outcome.replaceChildren(
      file
        ? notice("downloaded", t("downloaded", { ...student, file }))
        : notice("failure", t("too_long", { size: MOST_MEGABYTES })),
    );
  }

  async #open(file: File): Promise<void> {
    const handIn = await readHandIn(file, this.#questions);
    if (isText(handIn)) {
      this.#outcome.replaceChildren(notice("failure", t(handIn, { size: MOST_MEGABYTES })));
      return;
    }
    const found = this.#questions.flatMap((question) => {
      const handed = handIn.answers[question.widget.id];
      const text = isRecord(handed) && isText(handed.text) ? handed.text : "";
      return text ? [{ question, handed, text }] : [];
    });
    const replaces = found.some(({ question, text }) => !["", text].includes(question.handed.text));
    if (replaces && !confirm(t("confirm_open"))) return;
    this.#downloaded = undefined;
    this.#show(handIn);
    const unfit = found.filter(({ question, handed }) => !question.take(handed));
    this.#outcome.replaceChildren(
      notice("opened", t("opened")),
      ...unfit.map(({ question: { title }, text }) =>
        notice("changed", t("unfit", { title }), [], textView(text)),
      ),
    );
  }
}

function panel(name: "student" | "hand_in", ...children: Child[]): HTMLElement {
  const title = element("div", { class: "kz-exercise-head" }, element("strong", {}, t(name)));
  const attributes = { class: "kz-card kz-homework", role: "group", "aria-label": t(name) };
  return element("div", attributes, title, element("div", {}, ...children));
}

/** An exercise may be inside a list, a box or a tab. */
function outermost(widget: HTMLElement): Element {
  return widget.closest("article > *") ?? widget;
}
