/** The part of the progress page that exports and imports work. */

import { button } from "../shared/button.ts";
import { element } from "../shared/dom.ts";
import { exportWork, ImportError, MOST_MEGABYTES, mergeInto, readBackup } from "../work/backup.ts";
import type { Entry } from "../work/entry.ts";
import { notice } from "../work/notice.ts";
import { Store } from "../work/store.ts";
import { t } from "./messages.ts";

export function transferPanel(store: Store): HTMLElement {
  const outcome = element("div", { "aria-live": "polite" });
  const take = async (read: () => Promise<{ course: string; entries: Entry[] }>) => {
    try {
      const { course, entries } = await read();
      if (course !== store.course) {
        return outcome.replaceChildren(notice("failure", t("file_foreign", { course })));
      }
      const tally = Object.entries(mergeInto(store, entries)).filter(([, count]) => count);
      const parts = tally.map(([name, count]) => t(name as "added", { count }));
      outcome.replaceChildren(notice("imported", [t("imported"), ...parts].join(" ")));
    } catch (error) {
      const reason = error instanceof ImportError ? error.reason : "file_damaged";
      outcome.replaceChildren(notice("failure", t(reason, { size: MOST_MEGABYTES })));
    }
  };
  const picker = element("input", { type: "file", accept: ".json", hidden: true });
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (file) await take(() => readBackup(file));
    picker.value = "";
  });
  // A course without an id of its own is known by its name, which its author may change.
  const renamed = Store.courses()
    .filter((course) => course !== store.course)
    .map((course) => {
      const read = async () => ({ course: store.course, entries: new Store(course).all() });
      return notice("renamed", t("renamed", { course }), [button(t("take"), () => take(read))]);
    });
  return element(
    "section",
    { class: "kz-card kz-panel", "data-part": "transfer" },
    element("h2", {}, t("transfer")),
    element("p", {}, t("transfer_about")),
    element(
      "div",
      { class: "kz-button-row" },
      button(t("export"), () => exportWork(store), { icon: "download" }),
      button(t("import"), () => picker.click(), { icon: "upload" }),
    ),
    picker,
    outcome,
    ...renamed,
  );
}
