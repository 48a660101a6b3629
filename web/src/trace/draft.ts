import type { Editor } from "../editor/editor.ts";
import { type EditorModule, loadEditor } from "../editor/load.ts";
import type { ListingView } from "./listing.ts";

/** The reader's version of the code, and the editor that takes the listing's place to change it. */
export class Draft {
  #editor: Editor | undefined;
  #highlight: EditorModule["highlightedListing"] | undefined;
  readonly #original: { code: string; listing: HTMLElement };
  #code: string;

  constructor(
    private readonly view: ListingView,
    code: string,
    private readonly handlers: { onChange(): void; onRun(): void },
  ) {
    this.#code = code;
    this.#original = { code, listing: view.listing };
  }

  get code(): string {
    return this.#code;
  }

  /** Replaces the code without reporting a change. */
  set code(code: string) {
    this.#code = code;
    if (this.#editor) this.#editor.code = code;
  }

  get isOpen(): boolean {
    return this.#editor?.element.hidden === false;
  }

  /** Rejects if the editor cannot be loaded. */
  async load(): Promise<Editor> {
    const { Editor, highlightedListing } = await loadEditor();
    if (this.#editor) return this.#editor;
    this.#highlight = highlightedListing;
    this.#editor = new Editor(this.#code, {
      onRun: this.handlers.onRun,
      onChange: (code) => {
        if (code === this.#code) return;
        this.#code = code;
        this.handlers.onChange();
      },
    });
    this.#editor.element.hidden = true;
    this.view.element.append(this.#editor.element);
    return this.#editor;
  }

  async open(): Promise<Editor> {
    const editor = await this.load();
    this.view.listing.hidden = true;
    editor.element.hidden = false;
    return editor;
  }

  close(): void {
    if (!this.#editor || !this.isOpen) return;
    if (this.#editor.element.contains(document.activeElement)) {
      this.view.element.focus({ preventScroll: true });
    }
    this.#editor.element.hidden = true;
    this.view.listing.hidden = false;
  }

  markError(line: number): void {
    this.#editor?.markError(line);
  }

  /** Code other than the original needs `load` first. */
  listing(code: string): HTMLElement {
    const original = code === this.#original.code || !this.#highlight;
    const listing = (!original && this.#highlight?.(code)) || this.#original.listing;
    listing.hidden = this.isOpen;
    return listing;
  }
}
