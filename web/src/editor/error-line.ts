import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

/** Marks a line, counted from 1, until the next edit. 0 clears the mark. */
export const setErrorLine = StateEffect.define<number>();

const mark = Decoration.line({ attributes: { "data-mark": "error" } });

export const errorLine = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, docChanged, newDoc }) {
    const line = effects.find((effect) => effect.is(setErrorLine))?.value;
    if (line === undefined && !docChanged) return marks;
    if (!line) return Decoration.none;
    return Decoration.set(mark.range(newDoc.line(Math.min(line, newDoc.lines)).from));
  },
  provide: (field) => EditorView.decorations.from(field),
});
