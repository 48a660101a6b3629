import type { Editor } from "../editor/editor.ts";
import { loadEditor } from "../editor/load.ts";
import { warmUp } from "../python/client.ts";
import { button } from "../shared/button.ts";
import { required } from "../shared/dom.ts";
import { loadFailure } from "../shared/outdated.ts";
import { isText } from "./data.ts";
import { Grader } from "./grader.ts";
import { t } from "./messages.ts";
import type { Answer, Sheet } from "./sheet.ts";

export class Code implements Answer {
  readonly #starter: string;
  readonly #grader: Grader;
  readonly #reset = button(t("reset_code"), () => this.#startOver(), {
    icon: "reset",
    look: "icon",
  });
  /** Stands in until the editor has loaded, and on paper. */
  #listing: HTMLElement;
  #highlight: ((code: string) => HTMLElement) | undefined;
  #editor: Editor | undefined;
  #code: string;

  constructor(private readonly sheet: Sheet) {
    this.#listing = required(sheet.answer, ".kz-listing");
    this.#code = this.#starter = (this.#listing.textContent ?? "").replace(/\n$/, "");
    this.#grader = new Grader(sheet);
    this.#reset.hidden = true;
    this.#reset.classList.add("kz-start-over");
    this.#load();
  }

  check(): void {
    this.#grader.check({ code: this.#code, markError: (line) => this.#editor?.markError(line) });
  }

  snapshot() {
    return this.#code === this.#starter ? null : { answer: this.#code, text: this.#code };
  }

  restore(answer: unknown): boolean {
    if (!isText(answer)) return false;
    this.#grader.forget();
    this.#keep(answer.replace(/\r\n?/g, "\n"));
    if (this.#editor) this.#editor.code = this.#code;
    return true;
  }

  clear(): void {
    this.restore(this.#starter);
  }

  stop(): void {
    this.#grader.stop();
  }

  async #load(): Promise<void> {
    try {
      const { Editor, highlightedListing } = await loadEditor();
      this.#highlight = highlightedListing;
      this.#editor = new Editor(this.#code, {
        onChange: (code) => this.#edit(code),
        onRun: () => this.check(),
      });
      required(this.#editor.element, ".kz-editor-footer").append(this.#reset);
      this.sheet.answer.append(this.#editor.element);
      this.#keep(this.#code);
    } catch {
      const failure = loadFailure(() => {
        failure.remove();
        this.#load();
      });
      this.sheet.answer.append(failure);
    }
  }

  #edit(code: string): void {
    if (code === this.#code) return; // put there by `restore`
    this.#keep(code);
    this.#grader.outdate();
    this.sheet.changed();
    warmUp("run");
  }

  /** Through the editor, so that Undo brings the reader's code back. */
  #startOver(): void {
    if (!this.#editor) return;
    this.#editor.code = this.#starter;
    this.#editor.focus();
    this.sheet.say("neutral", t("was_reset"));
  }

  #keep(code: string): void {
    this.#code = code;
    this.#reset.hidden = code === this.#starter;
    const listing = this.#highlight?.(code);
    if (!listing) return;
    this.#listing.replaceWith(listing);
    this.#listing = listing;
  }
}
