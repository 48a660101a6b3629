import { onEveryPage } from "../shared/pages.ts";
import { dateOf } from "../work/dates.ts";
import { notice } from "../work/notice.ts";
import { publishedList, renewCopy, savedList } from "./copy.ts";
import { t } from "./messages.ts";

/** Renews the copy after a rebuild. Without the server, says how old the page is. */
export function keepUp(): void {
  onEveryPage(async () => {
    const list = await publishedList().catch(() => undefined);
    if (list) return renewCopy(list).catch(() => {}); // the next page tries again
    const saved = await savedList();
    if (!saved || document.querySelector('[data-notice="offline"]')) return;
    const text = t("reading_copy", { date: dateOf(saved.at) });
    document.querySelector("article")?.before(notice("offline", text));
  });
}
