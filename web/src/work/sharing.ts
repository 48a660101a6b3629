/** Makes share links, and shows what one carries. */

import catalogue from "../../../src/kodizi/messages/sharing.json" with { type: "json" };
import { button } from "../shared/button.ts";
import { element, keepKeysInside } from "../shared/dom.ts";
import { translator } from "../shared/translate.ts";
import { mostLike } from "./likeness.ts";
import { LinkError, readFragment, type Shared, writeFragment } from "./link.ts";
import { notice, textView } from "./notice.ts";
import type { TraceKeeper } from "./trace-keeper.ts";

const t = translator(catalogue);

export async function share({ widget, key, outcome }: TraceKeeper): Promise<void> {
  const step = widget.workbench?.isTraced ? widget.step : null;
  let link = location.origin + location.pathname;
  try {
    link += await writeFragment({ key, code: widget.code, step });
  } catch (error) {
    if (!(error instanceof LinkError)) throw error;
    outcome.replaceChildren(notice("failure", t("code_long")));
    return;
  }
  const field = element("input", { class: "kz-field", readonly: true, "aria-label": t("link") });
  field.value = link;
  field.addEventListener("focus", () => field.select());
  keepKeysInside(field);
  const view = notice("link", t("copy_it"), [], field);
  outcome.replaceChildren(view);
  // Where the clipboard is refused or missing, the field is there to copy from.
  navigator.clipboard?.writeText(link).then(
    () => view.firstElementChild?.replaceChildren(t("copied")),
    () => field.focus(),
  );
}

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
  if (keeper) await showIn(keeper, shared);
  else showAtTop(notice("shared", t("example_gone"), [], textView(shared.code)));
}

async function showIn(keeper: TraceKeeper, { code, step }: Shared): Promise<void> {
  const { widget } = keeper;
  const isBuilt = code === keeper.base;
  const leave = (adopts: boolean) => () => {
    history.replaceState(history.state, "", location.pathname + location.search);
    keeper.leaveGuest(adopts);
  };
  const hasOwn = keeper.entry.current.text !== null;
  if (isBuilt && !hasOwn)
    keeper.leaveGuest(false); // only a step of the course's own example
  else {
    const landing = step === null ? "" : ` ${t("lands_on", { step: step + 1 })}`;
    keeper.notices.replaceChildren(
      notice("shared", isBuilt ? t("shared_step") : t("someone_elses") + landing, [
        button(t(hasOwn ? "back_to_mine" : "back_to_example"), leave(false)),
        !isBuilt && button(t("adopt"), leave(true)),
      ]),
    );
    await keeper.showGuest(code);
  }
  await widget.ready;
  if (step !== null && widget.workbench?.isTraced) widget.step = step;
  else if (step !== null) widget.workbench?.landOn(step);
  reveal(widget);
}

function showAtTop(view: HTMLElement): void {
  document.querySelector("article > .kz-notice")?.remove();
  document.querySelector("article")?.prepend(view);
  reveal(view);
}

/** Opens the folds and tabs around `target`, and brings it into view. */
function reveal(target: HTMLElement): void {
  for (let box = target.parentElement; box; box = box.parentElement) {
    if (box instanceof HTMLDetailsElement) box.open = true;
    if (!box.matches(".tabbed-block")) continue;
    const position = [...(box.parentElement?.children ?? [])].indexOf(box);
    const tabs = box.closest(".tabbed-set")?.querySelectorAll<HTMLElement>(":scope > input");
    tabs?.[position]?.click();
  }
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
  target.scrollIntoView();
}
