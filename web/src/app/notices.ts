import { button } from "../shared/button.ts";
import { type Child, element } from "../shared/dom.ts";
import { t } from "./messages.ts";
import type { Field } from "./requests.ts";

/** Tells the reader what happened, below the app or beside one of its fields. */
export class Notices {
  readonly root = element("div", { "data-part": "message", role: "status" });

  clear(): void {
    this.root.replaceChildren();
  }

  tell(text: string, look: "note" | "problem", ...more: Child[]): void {
    const close = button(t("close"), () => this.clear(), { icon: "close", look: "icon" });
    const body = element("div", {}, element("p", {}, text), ...more);
    this.root.replaceChildren(
      element("div", { class: "kz-app-notice", "data-look": look }, body, close),
    );
  }

  failure(text: string, detail: string, retry: () => void): void {
    const code = detail && element("pre", { tabindex: 0 }, detail);
    const details = code && element("details", {}, element("summary", {}, t("details")), code);
    this.tell(text, "problem", details, button(t("retry"), retry, { icon: "reset" }));
  }

  /** The next redraw takes this away again, since Python's view does not have it. */
  beside(field: Field, text: string): void {
    const id = `${field.id}-problem`;
    const problem = element("p", { id, class: "kz-app-problem", role: "alert" }, text);
    (field.closest("label") ?? field).after(problem);
    field.setAttribute("aria-invalid", "true");
    field.setAttribute("aria-describedby", id);
    field.focus();
  }
}
