import { isList, isText } from "./data.ts";
import { Entry } from "./entry.ts";
import { t } from "./messages.ts";
import type { Answer, Sheet } from "./sheet.ts";

export class Numeric implements Answer {
  protected readonly entries: Entry[];

  constructor(protected readonly sheet: Sheet) {
    this.entries = Entry.all(sheet, () => sheet.check());
  }

  check(): void {
    const { sheet, entries } = this;
    const markings = entries.map((entry) => entry.mark());
    const count = (state: string) => markings.filter((each) => each.state === state).length;
    const comments = markings.map(({ comment }, position) =>
      comment && entries.length > 1 ? entries[position].named(comment) : comment,
    );
    const right = count("right");
    if (right === entries.length) {
      sheet.solve();
      sheet.say("right", t("right"), ...comments);
    } else if (count("wrong")) {
      const partly = right ? ` ${t("some_right", { right, count: entries.length })}` : "";
      sheet.say("wrong", t("wrong") + partly, ...comments);
    } else if (count("unread")) {
      sheet.say("neutral", t("unread"), ...comments);
    } else {
      sheet.say("neutral", t(right ? "right_so_far" : "empty"), ...comments);
      entries[markings.findIndex(({ state }) => state === "empty")].input.focus();
    }
    sheet.changed();
  }

  snapshot() {
    const answer = this.entries.map(({ input }) => input.value);
    const text = this.entries.map(({ line }) => line).join("\n");
    return answer.some((typed) => typed.trim()) ? { answer, text } : null;
  }

  restore(answer: unknown): boolean {
    if (!isList(answer, isText) || answer.length !== this.entries.length) return false;
    for (const [position, entry] of this.entries.entries()) entry.set(answer[position]);
    return true;
  }

  clear(): void {
    for (const entry of this.entries) entry.set("");
  }
}
