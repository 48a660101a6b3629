/** HTML, Markdown and formulas that a run displayed. All of it is cleaned last. */

import { cleanFigure, loadCleaner } from "../trace/figures.ts";

/** As kodizi/runtime/cells/display.py writes it. */
const MARKDOWN = /^<markdown>(.*)<\/markdown>$/s;

export async function richView(source: string): Promise<HTMLElement> {
  const [, text] = MARKDOWN.exec(source) ?? [];
  const [html] = await Promise.all([
    text === undefined ? source : import("./markdown.ts").then(({ toHtml }) => toHtml(text)),
    loadCleaner(),
  ]);
  const view = cleanFigure(html);
  view.tabIndex = 0; // it may scroll
  return view;
}
