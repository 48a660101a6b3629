/** The answers of homework, whose page has no key: a check tells only whether they can be read. */

import { t as tell } from "../homework/messages.ts";
import { element } from "../shared/dom.ts";
import { Choices } from "./choices.ts";
import { t } from "./messages.ts";
import { Numeric } from "./numeric.ts";
import type { Sheet } from "./sheet.ts";
import { PredictedOutput } from "./written.ts";

export class UnmarkedFields extends Numeric {
  override check(): void {
    const { sheet, entries } = this;
    const markings = entries.map((entry) => entry.mark());
    const comments = markings.map(({ comment }, position) =>
      comment && entries.length > 1 ? entries[position].named(comment) : comment,
    );
    const empty = markings.findIndex(({ state }) => state === "empty");
    if (comments.some(Boolean)) sheet.say("neutral", t("unread"), ...comments);
    else if (empty < 0) acknowledge(sheet);
    else {
      sheet.say("neutral", this.snapshot() ? tell("fill_rest") : t("empty"));
      entries[empty].input.focus();
    }
  }
}

export class UnmarkedChoices extends Choices {
  override check(): void {
    if (this.snapshot()) acknowledge(this.sheet);
    else this.sheet.say("neutral", t("unchosen"));
  }
}

export class UnmarkedText extends PredictedOutput {
  override check(): void {
    if (this.snapshot()) acknowledge(this.sheet);
    else this.sheet.say("neutral", t("empty"));
  }
}

function acknowledge(sheet: Sheet): void {
  sheet.say("neutral", tell("readable"), element("p", {}, tell("marked_later")));
}
