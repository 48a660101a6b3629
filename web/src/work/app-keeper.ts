import type AppElement from "../app/element.ts";
import type { Change, Typed } from "../app/session.ts";
import { isRecord, isText } from "../exercise/data.ts";
import { button } from "../shared/button.ts";
import { element } from "../shared/dom.ts";
import { type Entry, hasWork, type Version, withRevived } from "./entry.ts";
import { headingBefore, Keeper } from "./keeper.ts";
import { t } from "./messages.ts";
import { notice } from "./notice.ts";

/** Saves an app at each step. Its view is never saved, since a backup's HTML could do anything. */
export class AppKeeper extends Keeper<AppElement> {
  readonly #status = element("span", { class: "kz-caption", "data-part": "saved" });
  readonly #undo = button(t("undo"), () => this.#bringBack(), { look: "quiet" });
  readonly #startOver = button(t("start_afresh"), () => this.#clear(), { look: "quiet" });
  /** What a link or starting over has just put aside. */
  #displaced: Version | undefined;
  #isUsed = false;
  #isSaveable = true;

  constructor(widget: AppElement) {
    super(widget, widget.original, widget.heading, headingBefore(widget));
    widget.append(
      element("div", { class: "kz-work-bar" }, this.#status, this.#undo, this.#startOver),
    );
    widget.addEventListener("kodizi-change", (event) => {
      this.#save((event as CustomEvent<Change>).detail);
    });
  }

  override refresh(): void {
    if (!document.hidden || !this.#isUsed) super.refresh(); // a tab in the back catches up later
    this.#draw();
  }

  protected show(entry: Entry): void {
    const work = entry.current.at ? entry.current : this.workUnderOldKey();
    this.dismiss();
    this.#isUsed = Boolean(work && hasWork(work));
    this.continue();
    const typed = isRecord(work?.snapshot) ? Object.entries(work.snapshot) : [];
    const texts = Object.fromEntries(typed.filter(([, text]) => isText(text))) as Typed;
    this.widget.session.resume(work?.state, texts);
  }

  #save({ cause, state, typed, text }: Change): void {
    const { current } = this.entry;
    this.dismiss();
    if (cause === "unfit") {
      this.#isUsed = false;
      this.save({ text: null }, { keepsLast: true });
      this.notices.append(notice("changed", t("app_changed")));
      return;
    }
    this.#isUsed = true;
    this.#isSaveable = state !== null;
    this.#displaced = cause === "link" && hasWork(current) ? current : this.#displaced;
    // A state that cannot be saved leaves the last one that could.
    if (state !== null)
      this.save({ text, state, snapshot: typed }, { keepsLast: cause === "link" });
    this.#draw();
  }

  #clear(): void {
    const { current } = this.entry;
    this.#displaced = hasWork(current) ? current : undefined;
    this.save({ text: null }, { keepsLast: true });
    this.#isUsed = false;
    this.#isSaveable = true;
    this.widget.session.resume(undefined, {});
    this.#draw();
    this.#undo.focus({ preventScroll: true });
  }

  #bringBack(): void {
    const version = this.#displaced;
    this.#displaced = undefined;
    if (version) this.store.put(withRevived(this.entry, version));
    this.#startOver.focus({ preventScroll: true });
  }

  #draw(): void {
    const isSaved = this.#isUsed && !this.store.isUnsaved(this.key);
    const status = this.#isSaveable ? isSaved && t("app_saved") : t("app_unsaveable");
    this.#status.textContent = this.#status.title = status || "";
    this.#startOver.hidden = !this.#isUsed;
    this.#undo.hidden = !this.#displaced;
  }
}
