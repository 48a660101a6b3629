import { button } from "../shared/button.ts";
import { element } from "../shared/dom.ts";
import { siteRoot } from "../site.ts";
import { problemView } from "../trace/problem.ts";
import { textView } from "../work/notice.ts";
import { reveal } from "../work/reveal.ts";
import { t } from "./messages.ts";
import type { EarlierFailure } from "./session.ts";

/** Says why a block was not run, and leads to the block that is at fault. */
export function failureView({ step, result }: EarlierFailure): HTMLElement {
  const { member, page, cell } = step;
  const view = element("div", { class: "kz-notice", "data-notice": "failure", role: "alert" });
  const say = (text: string) => view.append(element("p", {}, text));
  if (member) {
    say(t(result.stop === "input" ? "earlier_asks" : "earlier_failed"));
    const way = button(t("go_there"), () => reveal(member.element));
    view.append(element("div", {}, way));
    return view;
  }
  say(t("set_up_failed"));
  view.append(cell.kind === "program" ? textView(cell.code) : "", problemView(result) ?? "");
  // A backup can come from anyone, so its page is never taken for a whole address.
  if (page !== undefined) view.append(element("a", { href: siteRoot() + page }, t("go_there")));
  return view;
}
