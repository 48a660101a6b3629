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
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { errorLine, setErrorLine } from "./error-line.ts";
import { editorFrame, fieldLabels } from "./frame.ts";
import { hangingIndent } from "./hanging-indent.ts";
import { highlightStyle } from "./highlight.ts";

export { highlightedListing } from "./highlight.ts";

const TOOLS = { dedent: indentLess, indent: indentMore, undo };

export interface EditorOptions {
  onChange?(code: string): void;
  /** Ctrl+Enter, or Cmd+Enter on a Mac. */
  onRun?(): void;
}

export class Editor {
  readonly element = editorFrame((tool) => TOOLS[tool](this.#view));
  readonly #view: EditorView;

  constructor(code: string, { onChange, onRun }: EditorOptions = {}) {
    const run = () => {
      onRun?.();
      return true;
    };
    this.#view = new EditorView({
      doc: code,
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
        EditorView.contentAttributes.of(fieldLabels()),
        EditorView.updateListener.of(({ docChanged }) => docChanged && onChange?.(this.code)),
      ],
    });
    this.element.prepend(this.#view.dom);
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

  select(anchor: number, head: number): void {
    this.#view.dispatch({ selection: { anchor, head } });
  }

  /** The place in the code that is drawn at this point of the window. */
  offsetAt(point: { x: number; y: number }): number {
    return this.#view.posAtCoords(point, false);
  }

  /** Marks a line, counted from 1, and puts the cursor on it. 0 clears the mark. */
  markError(line: number): void {
    const { doc } = this.#view.state;
    const anchor = line > 0 ? doc.line(Math.min(line, doc.lines)).to : undefined;
    const cursor = anchor === undefined ? {} : { selection: { anchor }, scrollIntoView: true };
    this.#view.dispatch({ effects: setErrorLine.of(Math.max(line, 0)), ...cursor });
  }
}
