import { isRecord } from "../exercise/data.ts";
import type ExerciseElement from "../exercise/element.ts";
import { button } from "../shared/button.ts";
import type { Entry } from "./entry.ts";
import { Keeper } from "./keeper.ts";
import { t } from "./messages.ts";
import { notice, textView } from "./notice.ts";

export class ExerciseKeeper extends Keeper<ExerciseElement> {
  constructor(widget: ExerciseElement) {
    super(widget, widget.dataset.version ?? "", widget.dataset.title ?? "", widget.id);
    widget.addEventListener("kodizi-change", () => this.#save());
  }

  protected show({ current, solved }: Entry): void {
    this.dismiss();
    const fits = this.#restore(current.snapshot, solved === this.base);
    // The same positions can mean other choices or lines in a changed exercise.
    const isSame = current.base === this.base;
    const isKept = fits && (isSame || this.widget.snapshot()?.text === current.text);
    if (!isKept) this.#restore(null, solved === this.base);
    if (!current.text || (isSame && isKept)) return;
    const startOver = button(t("start_over"), () => {
      this.#restore(null, solved === this.base);
      this.#save();
    });
    this.notices.append(
      isKept
        ? notice("changed", t("exercise_changed"), [
            button(t("keep_answer"), () => this.#save()),
            startOver,
          ])
        : notice("changed", t("answer_unfit"), [startOver], textView(current.text)),
    );
  }

  /** The entry decides what is solved: that may have happened in another version of the work. */
  #restore(snapshot: unknown, solved: boolean): boolean {
    const blank = { kind: this.widget.dataset.kind, answer: null };
    const saved: Record<string, unknown> = { ...(isRecord(snapshot) ? snapshot : blank), solved };
    if (isRecord(saved.practice)) {
      const { times, done } = saved.practice;
      const count = solved ? times || 1 : 0;
      saved.practice = { ...saved.practice, times: count, done: solved && done };
    }
    return this.widget.restore(saved);
  }

  #save(): void {
    const snapshot = this.widget.snapshot();
    const text = snapshot?.text || null;
    // One tap or key can clear a program or an essay; a number is cleared digit by digit.
    const keepsLast = !text && this.widget.dataset.kind !== "number";
    this.dismiss();
    this.save({ text, snapshot }, { solved: snapshot?.solved, keepsLast });
  }
}
