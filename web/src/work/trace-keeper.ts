import { button } from "../shared/button.ts";
import { element, required } from "../shared/dom.ts";
import type TraceElement from "../trace/element.ts";
import type { Entry, Version } from "./entry.ts";
import { Keeper, pagePath } from "./keeper.ts";
import { likeness, mostLike } from "./likeness.ts";
import { t } from "./messages.ts";
import { notice, textView } from "./notice.ts";

const LEAST_LIKENESS = 0.4;

export class TraceKeeper extends Keeper<TraceElement> {
  /** Holds what came of sharing or downloading. */
  readonly outcome = element("div");
  readonly #state = element("span", { class: "kz-caption", "data-part": "saved" });
  /** The code of a share link, while the widget shows that in place of the reader's own. */
  #guest: string | undefined;
  /** The code that the widget held at the last save or showing. */
  #known: string;

  constructor(widget: TraceElement) {
    const title = required(widget, ".kz-trace-title").textContent ?? "";
    super(widget, widget.original, title, headingBefore(widget));
    this.#known = widget.original;
    const share = async () => (await import("./sharing.ts")).share(this);
    const download = async () => (await import("./download.ts")).download(widget);
    const bar = element(
      "div",
      { class: "kz-work-bar" },
      this.#state,
      widget.workbench &&
        button(t("share"), () => this.#attempt(share), { icon: "link", look: "quiet" }),
      button(t("download"), () => this.#attempt(download), { icon: "download", look: "quiet" }),
    );
    widget.append(bar, this.outcome);
    widget.addEventListener("kodizi-edit", () => this.#edited());
  }

  override refresh(): void {
    super.refresh();
    const isMine = this.#guest === undefined && this.widget.code !== this.base;
    this.#state.textContent = isMine && !this.store.isUnsaved(this.key) ? t("saved") : "";
  }

  /** Shows someone else's code. Until `leaveGuest`, nothing replaces the reader's own. */
  async showGuest(code: string): Promise<void> {
    this.#guest = code;
    this.forget();
    this.refresh();
    await this.#display(code);
  }

  leaveGuest(adopts: boolean): void {
    this.#guest = undefined;
    this.dismiss();
    this.forget();
    if (adopts) this.#save();
    else this.refresh();
  }

  protected show(entry: Entry): void {
    const { workbench } = this.widget;
    if (!workbench || this.#guest !== undefined) return;
    this.dismiss();
    const work = entry.current.at ? entry.current : this.#workUnderOldKey();
    const isOutdated = work?.text != null && work.base !== this.base && work.text !== this.base;
    this.#display(isOutdated ? this.base : (work?.text ?? this.base));
    workbench.offer(work?.text ?? entry.earlier[0]?.text ?? undefined);
    if (isOutdated) this.#offerBoth(work.text as string);
  }

  async #display(code: string): Promise<void> {
    this.#known = code;
    if (code === this.widget.code) return;
    if (code === this.base) this.widget.workbench?.reset();
    else await this.widget.workbench?.setCode(code);
  }

  #offerBoth(mine: string): void {
    const choose = (code: string) => () => {
      this.#display(code);
      this.#save();
    };
    const buttons = [
      button(t("use_mine"), choose(mine), { look: "primary" }),
      button(t("use_new"), choose(this.base)),
    ];
    const code = element("details", {}, element("summary", {}, t("your_code")), textView(mine));
    this.notices.append(notice("changed", t("example_changed"), buttons, code));
  }

  /** An example without an id gets a new key when it changes, and so does one that gains an id. */
  #workUnderOldKey(): Version | undefined {
    const traces = [...document.querySelectorAll<TraceElement>("kodizi-trace")];
    const left = this.store
      .all()
      .filter(({ key, page }) => page.split("#")[0] === pagePath() && !hasKey(traces, key))
      .map(({ current }) => current)
      .filter(({ text, base }) => text !== null && likeness(base, this.base) >= LEAST_LIKENESS)
      .filter(({ base }) => mostLike(base, traces, ({ original }) => original) === this.widget);
    return left.sort((one, other) => other.at - one.at)[0];
  }

  #edited(): void {
    const { code } = this.widget;
    if (code === this.#known) return;
    this.#known = code;
    this.outcome.replaceChildren();
    if (this.#guest === undefined) this.#save();
    else if (code !== this.#guest && code !== this.base) this.saveAside({ text: code });
  }

  #save(): void {
    const { code } = this.widget;
    this.dismiss();
    // One key can clear the editor, so what was there is kept, as after a reset.
    const keepsLast = code === this.base || !code.trim();
    this.save({ text: code === this.base ? null : code }, { keepsLast });
  }

  async #attempt(action: () => Promise<void>): Promise<void> {
    this.outcome.replaceChildren();
    await action().catch(() => this.outcome.append(notice("failure", t("not_loaded"))));
  }
}

function hasKey(traces: TraceElement[], key: string): boolean {
  return traces.some((trace) => trace.key === key);
}

function headingBefore(widget: HTMLElement): string {
  const headings = [...document.querySelectorAll("article :is(h2, h3, h4)[id]")];
  const isBefore = (heading: Element) =>
    heading.compareDocumentPosition(widget) & Node.DOCUMENT_POSITION_FOLLOWING;
  return headings.findLast(isBefore)?.id ?? "";
}
