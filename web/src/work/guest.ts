/** Shows what a share link carries, beside the reader's own work. */

import { button } from "../shared/button.ts";
import { dropFragment } from "../shared/pages.ts";
import { mostLike } from "./likeness.ts";
import { LinkError, readFragment, type Shared } from "./link.ts";
import { notice, textView } from "./notice.ts";
import { reveal } from "./reveal.ts";
import { t } from "./sharing-messages.ts";
import type { TraceKeeper } from "./trace-keeper.ts";

export async function openShared(keepers: TraceKeeper[]): Promise<void> {
  let shared: Shared;
  try {
    shared = await readFragment(location.hash);
  } catch (error) {
    if (!(error instanceof LinkError)) throw error;
    return showAtTop(notice("failure", t(error.reason)));
  }
  const editable = keepers.filter(({ widget }) => widget.workbench);
  const keeper =
    editable.find(({ key }) => key === shared.key) ??
    mostLike(shared.code, editable, ({ base }) => base);
  if (!keeper) return showAtTop(notice("shared", t("example_gone"), [], textView(shared.code)));
  dropFragment();
  await showShared(keeper, shared);
  reveal(keeper.widget);
}

/** Shows the link's code as the reader last left it, or else as it was sent. */
export async function showShared(keeper: TraceKeeper, shared: Shared, asSent = false) {
  const { widget } = keeper;
  const { code, step } = shared;
  const isBuilt = code === keeper.base;
  const hasOwn = keeper.entry.current.text !== null;
  const edited = asSent ? undefined : keeper.editOf(code);
  if (isBuilt && !hasOwn && !edited)
    keeper.leaveGuest(false); // only a step of the course's own example
  else {
    const landing = step === null ? "" : ` ${t("lands_on", { step: step + 1 })}`;
    const about = isBuilt ? t("shared_step") : t("someone_elses") + landing;
    keeper.notices.replaceChildren(
      notice("shared", edited ? t("edited_by_you") : about, [
        button(t(hasOwn ? "back_to_mine" : "back_to_example"), () => keeper.leaveGuest(false)),
        (edited || !isBuilt) && button(t("adopt"), () => keeper.leaveGuest(true)),
        edited && button(t("as_sent"), () => showShared(keeper, shared, true)),
      ]),
    );
    await keeper.showGuest(shared, edited ?? code);
  }
  if (!("ready" in widget)) return; // a cell has no steps
  await widget.ready;
  if (step === null || edited) return;
  if (widget.workbench?.isTraced) widget.step = step;
  else widget.workbench?.landOn(step);
}

function showAtTop(view: HTMLElement): void {
  document.querySelector("article > .kz-notice")?.remove();
  document.querySelector("article")?.prepend(view);
  reveal(view);
}
