import { loadFailure } from "../shared/outdated.ts";
import { CHANGED } from "../work/store.ts";

/** `<kodizi-progress>`. The built list of exercises gains the reader's work, loaded on demand. */
export default class ProgressElement extends HTMLElement {
  #view: Promise<{ draw(): void } | undefined> | undefined;
  readonly #draw = async () => (await this.#view)?.draw();

  connectedCallback(): void {
    this.#view ??= import("./view.ts").then(
      ({ ProgressView }) => new ProgressView(this),
      () => void this.prepend(loadFailure()),
    );
    addEventListener(CHANGED, this.#draw);
    this.#draw();
  }

  disconnectedCallback(): void {
    removeEventListener(CHANGED, this.#draw);
  }
}
