import { isRecord } from "../exercise/data.ts";
import type ExerciseElement from "../exercise/element.ts";
import { button } from "../shared/button.ts";
import type { Entry } from "./entry.ts";
import { Keeper } from "./keeper.ts";
import { t } from "./messages.ts";
import { notice, textView } from "./notice.ts";

export class ExerciseKeeper extends Keeper<ExerciseElement> {
  /** What the widget held at the last save or showing. */
  #known = "";

  constructor(widget: ExerciseElement) {
    super(widget, widget.dataset.version ?? "", widget.dataset.title ?? "", widget.id);
    widget.addEventListener("kodizi-change", (event) => {
      const { passed } = (event as CustomEvent<{ passed?: boolean }>).detail;
      // A check of nothing is no work, and must not stand in front of any.
      const isIdle = !widget.snapshot()?.text && this.#asJson() === this.#known;
      if (!isIdle) this.#save(passed);
    });
    if (!widget.isSetUp) widget.ready.then(() => this.refresh());
  }

  override refresh(): void {
    if (this.widget.isSetUp) super.refresh();
  }

  protected show({ current, solved }: Entry): void {
    this.dismiss();
    const fits = this.#restore(current.snapshot, solved === this.base, current.base);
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
  #restore(snapshot: unknown, solved: boolean, base = this.base): boolean {
    const blank = { kind: this.widget.dataset.kind, answer: null };
    const saved: Record<string, unknown> = { ...(isRecord(snapshot) ? snapshot : blank), solved };
    if (isRecord(saved.practice)) {
      const { times, done } = saved.practice;
      const count = solved ? times || 1 : 0;
      saved.practice = { version: base, ...saved.practice, times: count, done: solved && done };
    }
    const fits = this.widget.restore(saved);
    this.#known = this.#asJson();
    return fits;
  }

  #asJson(): string {
    return JSON.stringify(this.widget.snapshot());
  }

  #save(passed?: boolean): void {
    const snapshot = this.widget.snapshot();
    const text = snapshot?.text.trim() ? snapshot.text : null;
    this.#known = this.#asJson();
    this.dismiss();
    // One tap or key can clear an answer, so what was there is kept.
    this.save({ text, snapshot, passed }, { solved: snapshot?.solved ?? false, keepsLast: !text });
  }
}
