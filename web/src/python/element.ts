import messages from "../../../src/kodizi/messages/python.json" with { type: "json" };
import { element } from "../shared/dom.ts";
import { loadFailure } from "../shared/outdated.ts";
import { translator } from "../shared/translate.ts";
import { type Loading, onLoading } from "./client.ts";

const t = translator(messages);

/** A progress bar while Python loads, and a remedy if that fails; otherwise hidden. */
export default class PythonLoading extends HTMLElement {
  readonly #bar = element("progress", { "aria-label": t("loading") });
  #state = "";
  #stopListening = () => {};

  connectedCallback(): void {
    this.#stopListening = onLoading((loading) => this.#draw(loading));
  }

  disconnectedCallback(): void {
    this.#stopListening();
  }

  #draw(loading: Loading): void {
    if (loading.state === "loading") this.#bar.value = loading.loaded / (loading.total || 1);
    if (loading.state === this.#state) return;
    this.#state = loading.state;
    this.hidden = loading.state === "idle" || loading.state === "ready";
    if (this.hidden) this.replaceChildren();
    else if (loading.state === "loading") {
      this.replaceChildren(element("span", { role: "status" }, t("loading")), this.#bar);
    } else this.replaceChildren(loadFailure(() => this.dispatchEvent(new Event("retry"))));
  }
}
