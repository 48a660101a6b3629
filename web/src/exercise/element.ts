import { button } from "../shared/button.ts";
import { loadFailure } from "../shared/outdated.ts";
import { Choices } from "./choices.ts";
import { isCount, isFlag, isRecord } from "./data.ts";
import { Dealer, type Dealt } from "./dealer.ts";
import { Help } from "./help.ts";
import { t } from "./messages.ts";
import { Numeric } from "./numeric.ts";
import { type Answer, Sheet } from "./sheet.ts";
import { UnmarkedChoices, UnmarkedFields, UnmarkedText } from "./unmarked.ts";
import { OpenQuestion, PredictedOutput } from "./written.ts";

type Kind = new (sheet: Sheet) => Answer;

/** Those of programs.ts join them once a page has needed one. */
const KINDS: Record<string, Kind | undefined> = {
  number: Numeric,
  choice: Choices,
  output: PredictedOutput,
  open: OpenQuestion,
};

const UNMARKED: typeof KINDS = {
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
  /** Settles once the code for its kind has come, or has failed to. */
  ready: Promise<void> = Promise.resolve();
  #sheet!: Sheet;
  #answer!: Answer;
  #dealer: Dealer | undefined;

  connectedCallback(): void {
    if (this.#sheet) return;
    this.#sheet = new Sheet(this);
    const kind = (this.#sheet.data.homework && UNMARKED[this.#kind]) || KINDS[this.#kind];
    if (kind) this.#setUp(kind);
    else {
      this.ready = import("./programs.ts").then(
        ({ PROGRAM_KINDS }) => this.#setUp(Object.assign(KINDS, PROGRAM_KINDS)[this.#kind] as Kind),
        () => this.#sheet.answer.append(loadFailure()),
      );
    }
  }

  /** Until then it has no work to give or to take. */
  get isSetUp(): boolean {
    return Boolean(this.#answer);
  }

  #setUp(kind: Kind): void {
    const sheet = this.#sheet;
    sheet.actions.append(button(t("check"), () => sheet.check(), { look: "primary" }));
    const help = sheet.data.homework ? undefined : new Help(sheet);
    this.#answer = new kind(sheet);
    sheet.check = () => (this.#dealer ?? this.#answer).check();
    if (sheet.data.spec) this.#dealer = new Dealer(sheet, () => help?.close(), this.#answer);
    // A tap on a choice must choose it, not follow a glossary link.
    for (const term of this.querySelectorAll("label a.kz-term"))
      term.replaceWith(...term.childNodes);
  }

  disconnectedCallback(): void {
    // An element that is only being moved is back in the page by then.
    queueMicrotask(() => this.isConnected || this.#answer?.stop?.());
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
