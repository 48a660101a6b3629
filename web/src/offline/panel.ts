/** The offline part of the progress page. */

import { button } from "../shared/button.ts";
import { type Child, element } from "../shared/dom.ts";
import { dateOf } from "../work/dates.ts";
import { notice } from "../work/notice.ts";
import {
  type List,
  ownRegistration,
  publishedList,
  removeCopy,
  saveCopy,
  savedList,
  sizeOf,
} from "./copy.ts";
import { t } from "./messages.ts";

export class OfflinePanel {
  readonly #status = element("p", { role: "status" });
  readonly #controls = element("div");
  readonly element = element(
    "section",
    { class: "kz-card kz-panel", "data-part": "offline", tabindex: -1 },
    element("h2", {}, t("title")),
    this.#status,
    this.#controls,
  );

  constructor() {
    this.#draw();
  }

  async #draw(failure?: Child): Promise<void> {
    let saved: Awaited<ReturnType<typeof savedList>>;
    try {
      saved = (await ownRegistration()) && (await savedList());
    } catch {
      return this.#show(t("unsupported"));
    }
    if (saved) {
      const text = t("saved", { size: megabytes(saved), date: dateOf(saved.at) });
      const remove = () => removeCopy().then(() => this.#draw());
      return this.#show(text, button(t("remove"), remove));
    }
    const list = await publishedList().catch(() => undefined);
    const save = button(t("save"), () => this.#save(), { look: "primary", icon: "download" });
    const size = list ? ` ${t("size", { size: megabytes(list) })}` : "";
    this.#show(t("offer") + size, failure, save);
  }

  async #save(): Promise<void> {
    const bar = element("progress", { "aria-label": t("saving"), value: 0 });
    this.#show(t("saving"), bar);
    navigator.storage?.persist?.().catch(() => {});
    try {
      await saveCopy((share) => bar.setAttribute("value", String(share)));
      await this.#draw();
    } catch (error) {
      const isFull = (error as Error).name === "QuotaExceededError";
      if (isFull) await removeCopy(); // half a copy would only take the room that work needs
      await this.#draw(notice("failure", t(isFull ? "no_room" : "interrupted")));
    }
  }

  #show(status: string, ...controls: Child[]): void {
    const hadFocus = this.#controls.contains(document.activeElement);
    if (hadFocus) this.element.focus({ preventScroll: true });
    this.#status.textContent = status;
    this.#controls.replaceChildren(element("div", {}, ...controls));
  }
}

function megabytes(list: List): number {
  return Math.ceil(sizeOf(list) / 1e6);
}
