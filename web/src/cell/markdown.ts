import { Marked, type TokenizerAndRendererExtension } from "marked";

const FORMULA = /^(?:\$\$([^$]+)\$\$|\$(?!\s)([^$\n]*[^$\s])\$(?!\d))/;

/** The result is not safe to show until it has been cleaned. */
export async function toHtml(text: string): Promise<string> {
  const extensions = /\$[^$]+\$/.test(text) ? [await formulas()] : [];
  return new Marked({ extensions }).parse(text, { async: false });
}

async function formulas(): Promise<TokenizerAndRendererExtension> {
  const { renderToString } = await import("katex");
  return {
    name: "formula",
    level: "inline",
    start: (text) => text.indexOf("$"),
    tokenizer(text) {
      const [raw, shown, inline] = FORMULA.exec(text) ?? [];
      return raw ? { type: "formula", raw, tex: shown ?? inline, displayMode: !inline } : undefined;
    },
    // The cleaner would unwrap the annotation, and so show the formula's source.
    renderer: ({ tex, displayMode }) =>
      renderToString(tex, {
        output: "mathml",
        displayMode,
        throwOnError: false,
        strict: false,
      }).replace(/<annotation .*<\/annotation>/s, ""),
  };
}
