/** Keeps one widget and its saved entry in step. */

import { button } from "../shared/button.ts";
import { element, required } from "../shared/dom.ts";
import { siteRoot } from "../site.ts";
import { type Entry, timeAfter, type Version, withVersions } from "./entry.ts";
import { t } from "./messages.ts";
import { notice } from "./notice.ts";
import { Store } from "./store.ts";

type Work = Pick<Version, "text" | "snapshot">;

export abstract class Keeper<Widget extends HTMLElement = HTMLElement> {
  readonly store = new Store();
  readonly key: string;
  /** Holds what concerns the work that the widget shows. */
  readonly notices = element("div", { "data-part": "work" });
  readonly #failure = element("div");
  readonly #page: string;
  /** The time of the version that the widget shows. */
  #shown: number | undefined;
  /** The time of the version that this visit wrote: the only one that it may write over. */
  #written: number | undefined;

  constructor(
    readonly widget: Widget,
    readonly base: string,
    readonly title: string,
    anchor: string,
  ) {
    this.key = widget.dataset.key ?? "";
    this.#page = pagePath() + (anchor && `#${anchor}`);
    required(widget, ":scope > *").after(this.notices);
    widget.append(this.#failure);
  }

  /** Puts saved work into the widget. */
  protected abstract show(entry: Entry): void;

  /** A blank one, where there is no work. */
  get entry(): Entry {
    const { key, title, base } = this;
    const current = { at: 0, base, text: null };
    return this.store.get(key) ?? { key, title, page: "", solved: null, current, earlier: [] };
  }

  /** Catches up with the store. */
  refresh(): void {
    this.#warnIfUnsaved();
    const { entry } = this;
    if (entry.current.at === this.#shown) return;
    this.#shown = entry.current.at;
    this.show(entry);
  }

  /** Ends this stretch of work: what it wrote stays, and the store is read anew. */
  forget(): void {
    this.#shown = this.#written = undefined;
  }

  protected save(work: Work, options: { solved?: boolean; keepsLast?: boolean } = {}): void {
    const { entry } = this;
    const isOwn = entry.current.at === this.#written && !options.keepsLast;
    const version = { at: timeAfter(entry), base: this.base, ...work };
    const others = isOwn ? entry.earlier : [entry.current, ...entry.earlier];
    if (options.solved) entry.solved = this.base;
    this.#shown = this.#written = version.at;
    this.#put(withVersions(entry, version, others));
  }

  /** Keeps `work` among the earlier versions, and leaves the current one alone. */
  protected saveAside(work: Work): void {
    const { entry } = this;
    const version = { at: timeAfter(entry), base: this.base, ...work };
    const others = entry.earlier.filter(({ at }) => at !== this.#written);
    this.#written = version.at;
    this.#put(withVersions(entry, entry.current, [version, ...others]));
  }

  /** Removes the notices without dropping the keyboard's focus. */
  dismiss(): void {
    if (this.notices.contains(document.activeElement)) {
      this.widget.tabIndex = -1;
      this.widget.focus({ preventScroll: true });
    }
    this.notices.replaceChildren();
  }

  #put(entry: Entry): void {
    this.store.put({ ...entry, title: this.title, page: this.#page });
  }

  #warnIfUnsaved(): void {
    if (!this.store.isUnsaved(this.key)) this.#failure.replaceChildren();
    else if (!this.#failure.firstChild) {
      const backUp = async () => (await import("./backup.ts")).exportWork(this.store);
      this.#failure.append(notice("failure", t("unsaved"), [button(t("export"), backUp)]));
    }
  }
}

/** This page's address, from the site's root. */
export function pagePath(): string {
  return location.pathname.slice(new URL(siteRoot()).pathname.length).replace(/index\.html$/, "");
}
