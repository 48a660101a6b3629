import { button } from "../shared/button.ts";
import { Choices } from "./choices.ts";
import { Code } from "./code.ts";
import { isCount, isFlag, isRecord } from "./data.ts";
import { Dealer, type Dealt } from "./dealer.ts";
import { Help } from "./help.ts";
import { t } from "./messages.ts";
import { Numeric } from "./numeric.ts";
import { Parsons } from "./parsons.ts";
import { Prediction } from "./prediction.ts";
import { type Answer, Sheet } from "./sheet.ts";
import { UnmarkedChoices, UnmarkedFields, UnmarkedText } from "./unmarked.ts";
import { OpenQuestion, PredictedOutput } from "./written.ts";

const KINDS: Record<string, new (sheet: Sheet) => Answer> = {
  number: Numeric,
  choice: Choices,
  output: PredictedOutput,
  trace: Prediction,
  parsons: Parsons,
  code: Code,
  open: OpenQuestion,
};

const UNMARKED: typeof KINDS = {
  ...KINDS,
  number: UnmarkedFields,
  trace: UnmarkedFields,
  choice: UnmarkedChoices,
  output: UnmarkedText,
  open: UnmarkedText,
};

export interface Snapshot {
  kind: string;
  /** Its form depends on the kind. Null if the reader has cleared it. */
  answer: unknown;
  text: string;
  solved: boolean;
  /** Of an exercise that deals numbers: the current ones, and how many deals were solved. */
  practice?: Dealt & { times: number; done: boolean };
}

/** `<kodizi-exercise>`. It sends a bubbling "kodizi-change" after each edit and each check. */
export default class ExerciseElement extends HTMLElement {
  #sheet!: Sheet;
  #answer!: Answer;
  #dealer: Dealer | undefined;

  connectedCallback(): void {
    if (this.#sheet) return;
    const sheet = new Sheet(this);
    this.#sheet = sheet;
    sheet.actions.append(button(t("check"), () => sheet.check(), { look: "primary" }));
    const help = sheet.data.homework ? undefined : new Help(sheet);
    this.#answer = new (sheet.data.homework ? UNMARKED : KINDS)[this.#kind](sheet);
    sheet.check = () => (this.#dealer ?? this.#answer).check();
    if (sheet.data.spec) this.#dealer = new Dealer(sheet, () => help?.close(), this.#answer);
    // A tap on a choice must choose it, not follow a glossary link.
    for (const term of this.querySelectorAll("label a.kz-term"))
      term.replaceWith(...term.childNodes);
  }

  disconnectedCallback(): void {
    // An element that is only being moved is back in the page by then.
    queueMicrotask(() => this.isConnected || this.#answer.stop?.());
  }

  /** The reader's work as JSON, or null while the exercise is untouched. */
  snapshot(): Snapshot | null {
    const { data, times, isDealSolved } = this.#sheet;
    const work = this.#answer.snapshot();
    if (!work && !times && data.deal === (this.#dealer?.built ?? data.deal)) return null;
    const practice = this.#dealer && {
      practice: { ...this.#dealer.dealt, times, done: isDealSolved },
    };
    return { kind: this.#kind, answer: null, text: "", ...work, solved: times > 0, ...practice };
  }

  /**
   * Shows saved work, or with null none. It runs no code and sends no event. If the snapshot does
   * not fit this exercise, it changes nothing and returns false.
   */
  restore(snapshot: unknown): boolean {
    const saved = snapshot ?? { kind: this.#kind, answer: null, solved: false };
    if (!isRecord(saved) || saved.kind !== this.#kind || !isFlag(saved.solved)) return false;
    const dealer = this.#dealer;
    const untouched = { deal: dealer?.built, times: Number(saved.solved), done: saved.solved };
    const practice = (dealer && saved.practice) ?? untouched;
    if (!isRecord(practice) || !isCount(practice.times) || !isFlag(practice.done)) return false;
    const dealt = dealer?.fitted(practice);
    if (dealer && !dealt) return false;
    if (saved.answer === null) this.#answer.clear();
    else if (!this.#answer.restore(saved.answer)) return false;
    if (dealt) dealer?.show(dealt);
    this.#sheet.setSolved(practice.times, practice.done);
    this.#sheet.hush();
    return true;
  }

  get #kind(): string {
    return this.dataset.kind ?? "";
  }
}
