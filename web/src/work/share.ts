/** Makes a share link, and offers it for copying. */

import { element, keepKeysInside } from "../shared/dom.ts";
import type { CodeWidget } from "./code-widget.ts";
import { LinkError, writeFragment } from "./link.ts";
import { notice } from "./notice.ts";
import { t } from "./sharing-messages.ts";

export async function share(widget: CodeWidget, outcome: HTMLElement): Promise<void> {
  const step = "step" in widget && widget.workbench?.isTraced ? widget.step : null;
  let link = location.origin + location.pathname;
  try {
    link += await writeFragment({ key: widget.key, code: widget.code, step });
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
