/** A line that is too long wraps under its own indentation, as in a listing. */

import { Decoration, EditorView } from "@codemirror/view";

export const hangingIndent = EditorView.decorations.compute(["doc"], (state) => {
  const { doc, tabSize } = state;
  const marks = [];
  for (let number = 1; number <= doc.lines; number++) {
    const { from, text } = doc.line(number);
    const indent = text.replaceAll("\t", " ".repeat(tabSize)).search(/[^ ]|$/);
    if (indent)
      marks.push(Decoration.line({ attributes: { style: `--kz-indent:${indent}` } }).range(from));
  }
  return Decoration.set(marks);
});
