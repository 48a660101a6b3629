/** A Python editor. Get it through load.ts, which keeps CodeMirror out of the page's bundle. */

import {
  defaultKeymap,
  history,
  historyKeymap,
  indentLess,
  indentMore,
  indentWithTab,
  undo,
} from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { type Command, EditorView, keymap, lineNumbers } from "@codemirror/view";
import catalogue from "../../../src/kodizi/messages/editor.json" with { type: "json" };
import { button } from "../shared/button.ts";
import { element, keepKeysInside } from "../shared/dom.ts";
import { translator } from "../shared/translate.ts";
import { errorLine, setErrorLine } from "./error-line.ts";
import { hangingIndent } from "./hanging-indent.ts";
import { highlightStyle } from "./highlight.ts";

export { highlightedListing } from "./highlight.ts";

const t = translator(catalogue);

export interface EditorOptions {
  onChange?(code: string): void;
  /** Ctrl+Enter, or Cmd+Enter on a Mac. */
  onRun?(): void;
}

export class Editor {
  readonly element = element("div", { class: "kz-editor kz-code", translate: "no" });
  readonly #view: EditorView;

  constructor(code: string, { onChange, onRun }: EditorOptions = {}) {
    const run = () => {
      onRun?.();
      return true;
    };
    this.#view = new EditorView({
      doc: code,
      parent: this.element,
      extensions: [
        keymap.of([
          { key: "Mod-Enter", run },
          { key: "Ctrl-Enter", run },
          // After Escape, CodeMirror lets the next Tab leave the editor.
          indentWithTab,
          ...defaultKeymap,
          ...historyKeymap,
        ]),
        pythonLanguage,
        indentUnit.of(/^\t/m.test(code) ? "\t" : "    "),
        indentOnInput(),
        bracketMatching(),
        history(),
        lineNumbers(),
        syntaxHighlighting(highlightStyle),
        errorLine,
        EditorView.lineWrapping,
        hangingIndent,
        EditorView.contentAttributes.of({
          "aria-label": t("label"),
          "aria-description": t("keys"),
        }),
        EditorView.updateListener.of(({ docChanged }) => docChanged && onChange?.(this.code)),
      ],
    });
    keepKeysInside(this.element);
    this.element.append(this.#footer());
  }

  get code(): string {
    return this.#view.state.doc.toString();
  }

  /** The reader can undo this like any other change. */
  set code(code: string) {
    if (code === this.code) return;
    this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert: code } });
  }

  focus(): void {
    this.#view.focus();
  }

  /** Marks a line, counted from 1, and puts the cursor on it. 0 clears the mark. */
  markError(line: number): void {
    const { doc } = this.#view.state;
    const anchor = line > 0 ? doc.line(Math.min(line, doc.lines)).to : undefined;
    const cursor = anchor === undefined ? {} : { selection: { anchor }, scrollIntoView: true };
    this.#view.dispatch({ effects: setErrorLine.of(Math.max(line, 0)), ...cursor });
  }

  /** Keyboards get a reminder of the keys; phones, which have no Tab or Ctrl, get buttons. */
  #footer(): HTMLElement {
    const tool = (name: "indent" | "dedent" | "undo", command: Command) => {
      const made = button(t(name), () => command(this.#view), { icon: name, look: "icon" });
      // Taking the focus would close the phone's keyboard.
      made.addEventListener("mousedown", (event) => event.preventDefault());
      return made;
    };
    return element(
      "div",
      { class: "kz-editor-footer" },
      element("span", { class: "kz-caption" }, t("keys")),
      tool("dedent", indentLess),
      tool("indent", indentMore),
      tool("undo", undo),
    );
  }
}
