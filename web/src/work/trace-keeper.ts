import { t as cellText } from "../session/messages.ts";
import { button } from "../shared/button.ts";
import { element } from "../shared/dom.ts";
import { loadFailure } from "../shared/outdated.ts";
import { recall, remember } from "../shared/tab-memory.ts";
import type { CodeWidget } from "./code-widget.ts";
import { type Entry, hasWork } from "./entry.ts";
import { headingBefore, Keeper } from "./keeper.ts";
import type { Shared } from "./link.ts";
import { t } from "./messages.ts";
import { notice, textView } from "./notice.ts";

/** Keeps a trace's code, or a cell's. */
export class TraceKeeper extends Keeper<CodeWidget> {
  /** Holds what came of sharing or downloading. */
  readonly #outcome = element("div");
  readonly #state = element("span", { class: "kz-caption", "data-part": "saved" });
  /** The code of a share link, while the widget shows that in place of the reader's own. */
  #guest: string | undefined;
  /** The code that the widget held at the last save or showing. */
  #known: string;

  constructor(widget: CodeWidget) {
    const title = widget.querySelector(".kz-trace-title")?.textContent ?? cellText("title");
    super(widget, widget.original, title, headingBefore(widget));
    this.#known = widget.original;
    const share = async () => (await import("./share.ts")).share(widget, this.#outcome);
    const download = async () => (await import("./download.ts")).download(widget);
    const cellsActions = widget.querySelector(".kz-cell-tools > .kz-actions");
    const look = cellsActions ? "icon" : "quiet";
    const buttons = [
      widget.workbench && button(t("share"), () => this.#attempt(share), { icon: "link", look }),
      // A notebook is downloaded whole.
      !widget.path.endsWith(".ipynb") &&
        button(t("download"), () => this.#attempt(download), { icon: "download", look }),
    ].flatMap((each) => each || []);
    if (cellsActions) {
      cellsActions.before(...buttons, this.#state);
      this.notices.after(this.#outcome);
    } else {
      const bar = element("div", { class: "kz-work-bar" }, this.#state, ...buttons);
      widget.append(bar, this.#outcome);
    }
    widget.addEventListener("kodizi-edit", () => this.#edited());
  }

  override refresh(): void {
    super.refresh();
    const isMine = this.#guest === undefined && this.widget.code !== this.base;
    this.#state.textContent = isMine && !this.store.isUnsaved(this.key) ? t("saved") : "";
  }

  /** The link that this tab showed here before a reload, unless the reader has left it. */
  get lastGuest(): Shared | null {
    return this.#guest === undefined ? JSON.parse(recall(`guest ${this.key}`) ?? "null") : null;
  }

  /** What the reader last made of a share link's code. */
  editOf(code: string): string | undefined {
    return this.entry.earlier.find(({ shared }) => shared === code)?.text ?? undefined;
  }

  /** Shows `code`, which came from a link. Until `leaveGuest`, nothing replaces the reader's own. */
  async showGuest(link: Shared, code: string): Promise<void> {
    this.#guest = link.code;
    remember(`guest ${this.key}`, JSON.stringify(link));
    this.forget();
    this.refresh();
    await this.#display(code);
  }

  leaveGuest(adopts: boolean): void {
    this.#guest = undefined;
    remember(`guest ${this.key}`, null);
    this.dismiss();
    this.forget();
    if (adopts) this.#save();
    else this.refresh();
  }

  protected show(entry: Entry): void {
    const { workbench } = this.widget;
    if (!workbench || this.#guest !== undefined) return;
    this.dismiss();
    const work = entry.current.at ? entry.current : this.workUnderOldKey();
    const isOutdated = work?.text != null && work.base !== this.base && work.text !== this.base;
    this.#display(isOutdated ? this.base : (work?.text ?? this.base));
    workbench.offer((work && hasWork(work) ? work : entry.earlier[0])?.text ?? undefined);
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

  #edited(): void {
    const { code } = this.widget;
    if (code === this.#known) return;
    this.#known = code;
    this.#outcome.replaceChildren();
    if (this.#guest === undefined) this.#save();
    else if (!code.trim() || code === this.base || code === this.#guest) this.seal();
    else this.saveAside({ text: code, shared: this.#guest });
  }

  #save(): void {
    const { code } = this.widget;
    this.dismiss();
    // One key can clear the editor, so what was there is kept, as after a reset.
    const keepsLast = code === this.base || !code.trim();
    this.save({ text: code === this.base ? null : code }, { keepsLast });
  }

  async #attempt(action: () => Promise<void>): Promise<void> {
    this.#outcome.replaceChildren();
    await action().catch(() => this.#outcome.append(loadFailure(() => this.#attempt(action))));
  }
}
