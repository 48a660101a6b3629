/** What every kind of exercise has: its parts in the page, its feedback, and its "solved" mark. */

import { t as tell } from "../homework/messages.ts";
import { type Child, element, required } from "../shared/dom.ts";
import { icon } from "../shared/icons.ts";
import type { Data } from "./data.ts";
import { t } from "./messages.ts";

export type Tone = "right" | "wrong" | "neutral";

/** One way of answering. */
export interface Answer {
  check(): void;
  /** The reader's work as JSON and as plain text, or null if there is none. */
  snapshot(): { answer: unknown; text: string } | null;
  /** Changes nothing, and returns false, unless it could be a snapshot's `answer`. */
  restore(answer: unknown): boolean;
  clear(): void;
  /** The exercise has left the page. */
  stop?(): void;
}

export class Sheet {
  readonly data: Data;
  readonly answer: HTMLElement;
  readonly actions: HTMLElement;
  readonly feedback: HTMLElement;
  /** How many deals have been solved, this one included. */
  times = 0;
  isDealSolved = false;
  /** What the button for checking does. An exercise that deals makes sure of its key first. */
  check = (): void => {};
  /** What has become of the answer since the last change was told. */
  #passed: boolean | undefined;
  readonly #badge = element("span", { class: "kz-solved", hidden: true });

  constructor(readonly root: HTMLElement) {
    this.data = JSON.parse(root.dataset.exercise ?? "");
    const part = (selector: string) => required(root, `:scope > section > ${selector}`);
    this.answer = part('[data-part="answer"]');
    this.actions = part(".kz-exercise-actions");
    this.feedback = part('[data-part="feedback"]');
    required(root, ".kz-exercise-head").append(this.#badge);
  }

  /** Homework has none. */
  get solution(): HTMLDetailsElement {
    return required(this.root, ':scope > section > [data-part="solution"]');
  }

  /** Feedback on an earlier answer must not stand beside a new one. */
  edited(): void {
    this.hush();
    this.changed();
  }

  changed(): void {
    const detail = { passed: this.#passed };
    this.#passed = undefined;
    this.root.dispatchEvent(new CustomEvent("kodizi-change", { bubbles: true, detail }));
  }

  say(tone: Tone, headline: string, ...details: Child[]): void {
    const mark = tone !== "neutral" && icon(tone === "right" ? "check" : "close");
    const title = element("p", { class: "kz-verdict" }, mark, headline);
    this.feedback.dataset.tone = tone;
    this.feedback.replaceChildren(element("div", {}, title, ...details));
  }

  hush(): void {
    this.feedback.replaceChildren();
    delete this.feedback.dataset.tone;
  }

  /** A copy of the author's words on a foreseen answer. */
  remark(number: number | null): HTMLElement | undefined {
    const written = this.root.querySelector(`[hidden] > [data-remark="${number}"]`);
    return written ? copyOf(written) : undefined;
  }

  /** The code has passed the page's tests. Those of homework are not all that there are. */
  passed(count: number): void {
    if (this.data.homework) {
      this.say("right", tell("open_passed"), element("p", {}, tell("open_about", { count })));
    } else {
      this.solve();
      this.say("right", t("right"), element("p", {}, t("tests_passed", { count })));
    }
  }

  /** It stays solved, whatever the reader tries afterwards. */
  solve(): void {
    this.#passed = true;
    this.setSolved(this.times + Number(!this.isDealSolved), true);
  }

  /** For an answer that readers mark themselves. */
  unsolve(): void {
    this.#passed = false;
    this.setSolved(0, false);
  }

  setSolved(times: number, isDealSolved: boolean): void {
    [this.times, this.isDealSolved] = [times, isDealSolved];
    this.root.toggleAttribute("data-solved", times > 0);
    this.#badge.hidden = !times;
    const label = times > 1 ? t("solved_count", { count: times }) : t("solved");
    this.#badge.replaceChildren(icon("check"), label);
  }
}

export function copyOf(original: Element): HTMLElement {
  const copy = original.cloneNode(true) as HTMLElement;
  for (const named of copy.querySelectorAll("[id]")) named.removeAttribute("id");
  return copy;
}

/** Without the source that a formula carries for copying. */
export function textOf(original: Element): string {
  const copy = copyOf(original);
  for (const source of copy.querySelectorAll("annotation")) source.remove();
  return (copy.textContent ?? "").trim().replace(/\s+/g, " ");
}
