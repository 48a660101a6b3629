import type { Editor } from "../editor/editor.ts";
import { loadEditor } from "../editor/load.ts";
import { StandIn } from "../editor/stand-in.ts";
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
  readonly #handlers = { onChange: (code: string) => this.#edit(code), onRun: () => this.check() };
  readonly #standIn: StandIn;
  /** For paper. */
  #listing: HTMLElement;
  #highlight: ((code: string) => HTMLElement) | undefined;
  #editor: Editor | undefined;
  #loading: Promise<void> | undefined;
  #code: string;

  constructor(private readonly sheet: Sheet) {
    this.#listing = required(sheet.answer, ".kz-listing");
    this.#code = this.#starter = (this.#listing.textContent ?? "").replace(/\n$/, "");
    this.#grader = new Grader(sheet);
    this.#reset.hidden = true;
    this.#reset.classList.add("kz-start-over");
    this.#standIn = new StandIn(this.#starter, this.#listing, this.#handlers);
    const { element } = this.#standIn;
    required(element, ".kz-editor-footer").append(this.#reset);
    sheet.answer.append(element);
    element.addEventListener("focusin", () => this.#load());
    // Neither a finger that scrolls nor a mouse at rest asks for the editor.
    element.addEventListener("pointermove", ({ pointerType, buttons }) => {
      if (pointerType !== "touch" && !buttons) this.#load();
    });
  }

  check(): void {
    const markError = (line: number) => this.#load().then(() => this.#editor?.markError(line));
    this.#grader.check({ code: this.#code, markError });
  }

  snapshot() {
    return this.#code === this.#starter ? null : { answer: this.#code, text: this.#code };
  }

  restore(answer: unknown): boolean {
    if (!isText(answer)) return false;
    this.#grader.forget();
    this.#keep(answer.replace(/\r\n?/g, "\n"));
    (this.#editor ?? this.#standIn).code = this.#code;
    if (this.#code !== this.#starter) this.#load();
    return true;
  }

  clear(): void {
    this.restore(this.#starter);
  }

  stop(): void {
    this.#grader.stop();
  }

  #load(): Promise<void> {
    this.#loading ??= this.#openEditor();
    return this.#loading;
  }

  async #openEditor(): Promise<void> {
    try {
      const { Editor, highlightedListing } = await loadEditor();
      this.#highlight = highlightedListing;
      this.#editor = new Editor(this.#code, this.#handlers);
      this.#standIn.giveWayTo(this.#editor);
      required(this.#editor.element, ".kz-editor-footer").append(this.#reset);
      this.#keep(this.#code);
    } catch {
      const failure = loadFailure(() => {
        failure.remove();
        this.#loading = this.#openEditor();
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
    const editor = this.#editor ?? this.#standIn;
    editor.code = this.#starter;
    editor.focus();
    this.#edit(this.#starter); // the stand-in reports only what is typed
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
