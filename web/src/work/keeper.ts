/** Keeps one widget and its saved entry in step. */

import { button } from "../shared/button.ts";
import { element, required } from "../shared/dom.ts";
import { siteRoot } from "../site.ts";
import { exportWork } from "./backup.ts";
import { type Entry, timeAfter, type Version, withVersions } from "./entry.ts";
import { likeness, mostLike } from "./likeness.ts";
import { t } from "./messages.ts";
import { notice } from "./notice.ts";
import { Store } from "./store.ts";

const LEAST_LIKENESS = 0.4;

type Work = Omit<Version, "at" | "base">;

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
    const first = required(widget, ":scope > :not(style)");
    if (first.matches('[data-part="view"]')) first.before(this.notices);
    else first.after(this.notices);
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

  /** Lets the next save write over the version that is shown, as a game's next move does. */
  protected continue(): void {
    this.#written = this.#shown;
  }

  /** A block without an id gets a new key when it changes, and so does one that gains an id. */
  protected workUnderOldKey(): Version | undefined {
    type Block = HTMLElement & { original: string };
    const blocks = () => [...document.querySelectorAll<Block>(this.widget.localName)];
    const isApp = (key: string) => key.startsWith("app:");
    const left = this.store
      .all()
      .filter(
        ({ key, page }) => page.split("#")[0] === pagePath() && isApp(key) === isApp(this.key),
      )
      .filter(({ key }) => !document.querySelector(`[data-key="${CSS.escape(key)}"]:not(li)`))
      .map(({ current }) => current)
      .filter(({ text, base }) => text !== null && likeness(base, this.base) >= LEAST_LIKENESS)
      .filter(
        ({ base }) =>
          mostLike(base, blocks(), ({ original }) => original) === (this.widget as HTMLElement),
      );
    return left.sort((one, other) => other.at - one.at)[0];
  }

  /** What was written so far stays as a version, whatever is written next. */
  protected seal(): void {
    this.#written = undefined;
  }

  protected save(work: Work, options: { solved?: boolean; keepsLast?: boolean } = {}): void {
    const { entry } = this;
    const isOwn = entry.current.at === this.#written && !options.keepsLast && !entry.current.passed;
    const version = { at: timeAfter(entry), base: this.base, ...work };
    const others = isOwn ? entry.earlier : [entry.current, ...entry.earlier];
    if (options.solved) entry.solved = this.base;
    else if (options.solved === false && entry.solved === this.base) entry.solved = null;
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
      const backUp = () => exportWork(this.store);
      this.#failure.append(notice("failure", t("unsaved"), [button(t("export"), backUp)]));
    }
  }
}

/** This page's address, from the site's root. */
function pagePath(): string {
  return location.pathname.slice(new URL(siteRoot()).pathname.length).replace(/index\.html$/, "");
}

export function headingBefore(widget: HTMLElement): string {
  const headings = [...document.querySelectorAll("article :is(h2, h3, h4)[id]")];
  const isBefore = (heading: Element) =>
    heading.compareDocumentPosition(widget) & Node.DOCUMENT_POSITION_FOLLOWING;
  return headings.findLast(isBefore)?.id ?? "";
}
