import { button } from "../shared/button.ts";
import { element } from "../shared/dom.ts";
import { dateOf } from "../work/dates.ts";
import { type Entry, timeAfter, type Version, withVersions } from "../work/entry.ts";
import { textView } from "../work/notice.ts";
import type { Store } from "../work/store.ts";
import { t } from "./messages.ts";

/** One block's work with its earlier versions. `place` is missing if the block is gone. */
export function entryView(store: Store, entry: Entry, place: string | undefined): HTMLElement {
  const { key, title, page, current, earlier } = entry;
  const bringBack = (version: Version) => {
    const revived = { ...version, at: timeAfter(entry) };
    store.put(withVersions(entry, revived, [current, ...earlier]));
  };
  const versionView = (version: Version) =>
    element(
      "div",
      { "data-part": version === current ? "current" : "earlier" },
      element(
        "span",
        { class: "kz-caption" },
        t(version === current ? "current" : "earlier", { date: dateOf(version.at) }),
      ),
      textView(version.text ?? ""),
      place && version !== current && button(t("bring_back"), () => bringBack(version)),
    );
  const anchor = page.includes("#") ? page.slice(page.indexOf("#")) : "";
  const remove = () => confirm(t("confirm_remove", { title })) && store.remove([key]);
  return element(
    "details",
    { open: !place },
    element("summary", {}, title),
    ...[current, ...earlier].filter(({ text }) => text).map(versionView),
    element(
      "p",
      { class: "kz-between" },
      place && element("a", { href: place + anchor }, t("go_there")),
      button(t("remove"), remove, { look: "quiet" }),
    ),
  );
}
