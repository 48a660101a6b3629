/**
 * Looks like the editor, so that a page which is only read does not load CodeMirror. A text field
 * over the listing takes the focus, the phone's keyboard and what is typed until the editor comes.
 */

import { element } from "../shared/dom.ts";
import type { Editor, EditorOptions } from "./editor.ts";
import { editorFrame, fieldLabels } from "./frame.ts";

export class StandIn {
  readonly element = editorFrame(() => this.focus());
  readonly #field: HTMLTextAreaElement;
  readonly #box: HTMLElement;
  /** Where the reader pressed, within the box. The field wraps long lines in other places. */
  #press: { x: number; y: number } | undefined;

  constructor(
    private readonly listed: string,
    listing: HTMLElement,
    { onChange, onRun }: EditorOptions,
  ) {
    const asCode = { spellcheck: "false", autocapitalize: "off", autocorrect: "off" };
    const field = element("textarea", { ...fieldLabels(), ...asCode }, listed);
    const copy = element("pre", { class: listing.className, "aria-hidden": "true" });
    copy.append(...listing.cloneNode(true).childNodes);
    this.#field = field;
    this.#box = element("div", {}, copy, field);
    this.element.prepend(element("div", { class: "kz-stand-in" }, this.#box));
    field.addEventListener("click", ({ clientX, clientY }) => {
      const { x, y } = this.#box.getBoundingClientRect();
      this.#press = { x: clientX - x, y: clientY - y };
    });
    field.addEventListener("input", () => {
      this.#draw();
      onChange?.(field.value);
    });
    field.addEventListener("keydown", (event) => {
      this.#press = undefined;
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) onRun?.();
    });
  }

  set code(code: string) {
    if (code !== this.#field.value) this.#field.value = code;
    this.#draw();
  }

  focus(): void {
    this.#field.focus();
  }

  /** The editor takes the place, the focus and the cursor. It must hold the same code. */
  giveWayTo(editor: Editor): void {
    const { selectionStart, selectionEnd, value } = this.#field;
    const hadFocus = this.element.contains(document.activeElement);
    const { x, y } = this.#box.getBoundingClientRect();
    const { scrollTop } = this.#box.parentElement as HTMLElement;
    // Beside it at first: a phone closes its keyboard if the field goes before the focus has moved.
    this.element.before(editor.element);
    editor.select(selectionStart, selectionEnd);
    if (hadFocus) editor.focus();
    this.element.remove();
    editor.element.querySelector(".cm-scroller")?.scrollTo(0, scrollTop);
    if (this.#press && selectionStart === selectionEnd && value === this.listed) {
      const offset = editor.offsetAt({ x: x + this.#press.x, y: y + this.#press.y });
      editor.select(offset, offset);
    }
  }

  #draw(): void {
    this.#box.toggleAttribute("data-changed", this.#field.value !== this.listed);
  }
}
