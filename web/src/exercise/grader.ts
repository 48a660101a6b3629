/** Has Python grade a program, reports the first failure, and opens that call in a stepper. */

import { loadEditor } from "../editor/load.ts";
import type { Cell, Result } from "../protocol.ts";
import { LoadError, run } from "../python/client.ts";
import { loadingView } from "../python/view.ts";
import { button } from "../shared/button.ts";
import { type Child, element } from "../shared/dom.ts";
import { loadFailure } from "../shared/outdated.ts";
import { site } from "../site.ts";
import { traceOf } from "../trace/attempt.ts";
import { problemView } from "../trace/problem.ts";
import { Stepper } from "../trace/stepper.ts";
import type { Failure, Grade } from "./data.ts";
import { t } from "./messages.ts";
import type { Sheet } from "./sheet.ts";

/** The grader and the stepper draw the same random numbers. */
const SEED = 0;

export interface Submission {
  code: string;
  /** Words on a failure that the grader has none for. */
  remark?: number | null;
  markError(line: number): void;
}

export class Grader {
  readonly #loading = element("div", { class: "kz-exercise-loading" });
  readonly #viewer = element("div", { class: "kz-exercise-trace" });
  #running: AbortController | undefined;

  constructor(private readonly sheet: Sheet) {
    sheet.feedback.after(this.#loading, this.#viewer);
  }

  async check(submission: Submission): Promise<void> {
    const { sheet } = this;
    this.forget();
    submission.markError(0);
    const stop = button(t("stop"), () => this.#interrupt(), { icon: "stop" });
    sheet.say("neutral", t("checking"), stop);
    sheet.changed();
    const result = await this.#grade(submission);
    if (!result) return;
    const grade = result.value as Grade | undefined;
    const count = sheet.data.suite.tests.length;
    if (!grade)
      sheet.say("wrong", t("wrong"), problemView({ ...result, stop: result.stop ?? "crash" }));
    else if (!grade.failure) sheet.passed(count);
    else {
      const { failure, passed } = grade;
      const headline =
        failure.test === null ? t("did_not_run") : t("tests_failed", { passed, count });
      const remark = sheet.remark(grade.remark ?? submission.remark ?? null);
      sheet.say("wrong", headline, remark, ...this.#report(failure, result));
      submission.markError(failure.error?.line ?? 0);
    }
    sheet.changed();
  }

  /** Ends a run whose code has changed. */
  stop(): void {
    this.#running?.abort();
    this.#loading.replaceChildren();
  }

  forget(): void {
    this.stop();
    this.#viewer.replaceChildren();
  }

  /** A report stays while the reader mends the code by it, but no longer as the verdict. */
  outdate(): void {
    const { sheet } = this;
    const isReport =
      sheet.feedback.dataset.tone === "wrong" || sheet.feedback.dataset.tone === "old";
    this.stop();
    if (!isReport) sheet.hush();
    else if (sheet.feedback.dataset.tone !== "old") {
      sheet.feedback.dataset.tone = "old";
      sheet.feedback.querySelector(".kz-verdict")?.replaceChildren(t("outdated"));
    }
  }

  #interrupt(): void {
    this.stop();
    this.sheet.say("neutral", t("stopped"));
    this.sheet.actions.querySelector("button")?.focus();
  }

  /** A test that only the end of its worker stops is left out of the next attempt. */
  async #grade(submission: Submission): Promise<Result | undefined> {
    const hung: string[] = [];
    for (;;) {
      const cell: Cell = {
        kind: "call",
        function: "kodizi.runtime.exercises.grading:grade",
        arguments: { code: submission.code, suite: this.sheet.data.suite, hung },
      };
      const result = await this.#run(
        cell,
        () => this.check(submission),
        () => this.sheet.hush(),
      );
      const test = result?.stop && stoppedTest(result);
      if (!test || hung.includes(test)) return result;
      hung.push(test);
    }
  }

  /** Nothing, if the run was ended from here or Python could not be loaded. */
  async #run(cell: Cell, retry: () => void, failed?: () => void): Promise<Result | undefined> {
    this.stop();
    this.#running = new AbortController();
    const { signal } = this.#running;
    this.#loading.replaceChildren(loadingView(retry));
    try {
      // Once a trace is full, an endless loop has nothing more to show.
      const ending = new AbortController();
      signal.addEventListener("abort", () => ending.abort());
      const [result] = await run([cell], {
        seed: SEED,
        signal: ending.signal,
        onEvent: ({ type }) => type === "trace" && ending.abort(),
      });
      if (signal.aborted) return undefined;
      this.#loading.replaceChildren();
      return result;
    } catch (error) {
      if (!(error instanceof LoadError)) throw error;
      if (!signal.aborted) failed?.();
      return undefined;
    }
  }

  #report(failure: Failure, result: Result): Child[] {
    const row = (name: "test" | "call" | "expected" | "actual", texts: string[]) => {
      if (!texts.some(Boolean)) return [];
      const values = texts.flatMap((text) => [` ${t("or")} `, element("code", {}, text)]).slice(1);
      return [element("dt", {}, t(name)), element("dd", { "data-part": name }, ...values)];
    };
    const rows = [
      ...row("test", [failure.name]),
      ...row("call", [failure.call]),
      ...row("expected", failure.expected),
      ...row("actual", [failure.actual ?? ""]),
    ];
    const { reason, subject, program } = failure;
    const isSyntax =
      failure.error && [failure.error.type, ...failure.error.bases].includes("SyntaxError");
    return [
      failure.message && element("p", {}, failure.message),
      rows.length > 0 && element("dl", { class: "kz-case" }, ...rows),
      reason && element("p", {}, t(reason, { subject })),
      problemView({ ...result, error: failure.error }),
      !isSyntax &&
        program !== null &&
        button(t("step_through"), () => this.#trace(program, failure.input), { icon: "play" }),
    ];
  }

  async #trace(code: string, answers: string[]): Promise<void> {
    const retry = () => this.#trace(code, answers);
    const path = `${site().job.code_dir}/main.py`;
    const cell: Cell = {
      kind: "program",
      code,
      path,
      cwd: this.sheet.data.suite.folder,
      answers: [...answers, null],
      trace: true,
      notes: [],
    };
    this.#viewer.replaceChildren(element("p", { class: "kz-caption" }, t("tracing")));
    const [result, listing] = await Promise.all([
      this.#run(cell, retry),
      loadEditor().then(
        ({ highlightedListing }) => highlightedListing(code),
        () => undefined,
      ),
    ]);
    if (!result) return this.#viewer.replaceChildren();
    if (!listing) return this.#viewer.replaceChildren(loadFailure(retry));
    const trace = traceOf(result);
    const stepper = Stepper.around(listing);
    const close = button(
      t("close"),
      () => {
        this.forget();
        this.sheet.actions.querySelector("button")?.focus();
      },
      { icon: "close", look: "icon" },
    );
    const title = element("span", { class: "kz-trace-title" }, t("stepper"));
    const head = element("div", { class: "kz-trace-head" }, title, close);
    this.#viewer.replaceChildren(head, stepper.element);
    // The definitions above the call hold no surprise, so the trace opens where the call begins.
    const lastLine = code.split("\n").length;
    const entered = trace.steps.findIndex(({ push }) =>
      push?.some(([, , from]) => from === lastLine),
    );
    const errorLine = result.error?.line ?? 0;
    stepper.show(trace, {
      step: Math.max(entered, 0),
      errorLine,
      halted: Boolean(errorLine || result.stop),
    });
    stepper.element
      .querySelector<HTMLElement>('[data-part="code"]')
      ?.focus({ preventScroll: true });
    this.#viewer.scrollIntoView({ block: "nearest" });
  }
}

/** The last that runtime/exercises/watch.py announced. */
function stoppedTest({ output }: Result): string | undefined {
  const text = output.map(([, text]) => text).join("");
  return [...text.matchAll(/^test (.+)$/gm)].at(-1)?.[1];
}
