import { OfflinePanel } from "../offline/panel.ts";
import { element } from "../shared/dom.ts";
import { icon } from "../shared/icons.ts";
import type { Entry } from "../work/entry.ts";
import { notice } from "../work/notice.ts";
import { Store } from "../work/store.ts";
import { entryView } from "./entries.ts";
import { t } from "./messages.ts";
import { transferPanel } from "./transfer.ts";

export class ProgressView {
  readonly #store = new Store();
  readonly #count = element("p", { "data-part": "count" });
  readonly #bar = element("progress", { "aria-label": t("solved_label") });
  readonly #next = element("p");
  readonly #warning = element("div");
  readonly #work = element("div");
  /** The address of each block that the course still has. */
  readonly #places = new Map<string, string>();
  #drawn = "";

  constructor(private readonly root: HTMLElement) {
    const summary = element("div", { class: "kz-card kz-panel" }, this.#count, this.#bar);
    summary.append(this.#next);
    summary.hidden = !root.querySelector("li");
    const order = [...document.querySelectorAll<HTMLAnchorElement>(".md-nav--primary a")];
    const rank = (page: Element) => {
      const position = order.findIndex(({ href }) => href === page.querySelector("a")?.href);
      return position < 0 ? order.length : position;
    };
    const pages = [...root.querySelectorAll<HTMLElement>("[data-keys]")];
    pages.sort((one, other) => rank(one) - rank(other));
    for (const page of pages) {
      const address = page.querySelector("a")?.href ?? "";
      for (const key of JSON.parse(page.dataset.keys ?? "")) {
        if (!this.#places.has(key)) this.#places.set(key, address);
      }
    }
    root.replaceChildren(this.#warning, summary, ...pages, this.#work);
    root.append(transferPanel(this.#store), new OfflinePanel().element);
    if (!this.#store.isWritable) this.#warning.append(notice("failure", t("cannot_save")));
  }

  draw(): void {
    const entries = this.#store.all().sort((one, other) => other.current.at - one.current.at);
    const state = JSON.stringify(entries);
    if (state === this.#drawn) return; // coming back to the tab must not close what is open
    this.#drawn = state;
    this.#drawExercises(new Map(entries.map((entry) => [entry.key, entry])));
    const written = entries.filter(({ current, earlier }) => current.text || earlier.length);
    const isLeft = (entry: Entry) => !this.#placeOf(entry);
    const present = written.filter((entry) => !isLeft(entry));
    this.#work.replaceChildren(
      this.#list("orphans", written.filter(isLeft)),
      this.#list("entries", present),
    );
  }

  #drawExercises(entries: Map<string, Entry>): void {
    const rows = [...this.root.querySelectorAll<HTMLElement>("li[data-key]")];
    for (const row of rows) {
      const state = stateOf(entries.get(row.dataset.key ?? ""), row.dataset.version);
      row.dataset.state = state;
      row.querySelector("span")?.remove();
      const mark = state === "solved" && icon("check");
      if (state !== "new") row.append(element("span", { class: "kz-caption" }, mark, t(state)));
    }
    const isSolved = (row: HTMLElement) => row.dataset.state === "solved";
    for (const page of this.root.querySelectorAll("[data-keys]")) {
      const own = [...page.querySelectorAll("li")];
      page.querySelector("p")?.querySelector("span")?.remove();
      const tally = `${own.filter(isSolved).length} / ${own.length}`;
      page.querySelector("p")?.append(element("span", { class: "kz-caption" }, tally));
    }
    const solved = rows.filter(isSolved).length;
    this.#count.textContent = t("count", { solved, count: rows.length });
    this.#bar.value = solved / (rows.length || 1);
    const next = rows.find((row) => !isSolved(row))?.querySelector("a");
    const link = next && element("a", { href: next.href }, next.textContent);
    this.#next.replaceChildren(...(link ? [`${t("next")} `, link] : [t("all_solved")]));
  }

  /** A page's second copy of an app has `#2` after its key. */
  #placeOf({ key }: Entry): string | undefined {
    return this.#places.get(key.replace(/^(app:.*)#\d+$/, "$1"));
  }

  #list(name: "entries" | "orphans", entries: Entry[]): HTMLElement {
    return element(
      "section",
      { class: "kz-card kz-panel", "data-part": name, hidden: !entries.length },
      element("h2", {}, t(name)),
      element("p", {}, t(`${name}_about`)),
      ...entries.map((entry) => entryView(this.#store, entry, this.#placeOf(entry))),
    );
  }
}

function stateOf(entry: Entry | undefined, version: string | undefined) {
  if (entry?.solved) return entry.solved === version ? "solved" : "changed";
  return entry?.current.text ? "started" : "new";
}
