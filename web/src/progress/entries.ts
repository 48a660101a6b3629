import { button } from "../shared/button.ts";
import { element } from "../shared/dom.ts";
import { dateOf } from "../work/dates.ts";
import { type Entry, hasWork, timeAfter, type Version, withRevived } from "../work/entry.ts";
import { textView } from "../work/notice.ts";
import type { Store } from "../work/store.ts";
import { t } from "./messages.ts";

/** One block's work with its earlier versions. `place` is missing if the block is gone. */
export function entryView(store: Store, entry: Entry, place: string | undefined): HTMLElement {
  const { key, title, page, current, earlier } = entry;
  const bringBack = (version: Version) => store.put(withRevived(entry, version));
  const versionView = (version: Version) =>
    element(
      "div",
      { "data-part": version === current ? "current" : "earlier" },
      element(
        "span",
        { class: "kz-caption" },
        t(version === current ? "current" : "earlier", { date: dateOf(version.at) }),
        version.passed === true && ` · ${t("passed")}`,
        version.shared !== undefined && ` · ${t("from_link")}`,
      ),
      textView(version.text ?? ""),
      place && version !== current && button(t("bring_back"), () => bringBack(version)),
    );
  const anchor = page.includes("#") ? page.slice(page.indexOf("#")) : "";
  const remove = () => {
    const keepsMark = place && entry.solved;
    const question = t("confirm_remove", { title }) + (keepsMark ? ` ${t("mark_stays")}` : "");
    if (!confirm(question)) return;
    const blank = { at: timeAfter(entry), base: current.base, text: null };
    if (keepsMark) store.put({ ...entry, current: blank, earlier: [] });
    else store.remove([key]);
  };
  return element(
    "details",
    { open: !place },
    element("summary", {}, title),
    ...[current, ...earlier].filter(hasWork).map(versionView),
    element(
      "p",
      { class: "kz-between" },
      place && element("a", { href: place + anchor }, t("go_there")),
      button(t("remove"), remove, { look: "quiet" }),
    ),
  );
}
