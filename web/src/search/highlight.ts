import { fold, likenessTo, WORD, wordsOf } from "./turkish.ts";

/** Leaves the page's nodes as they are, because widgets and formulas own some of them. */
export function highlight(query: string): void {
  const article = document.querySelector(".md-content");
  if (!article || !CSS.highlights) return;
  const tests = wordsOf(query).map(likenessTo);
  const ranges = new Highlight();
  const texts = document.createTreeWalker(article, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const node = texts.currentNode as Text;
    for (const match of node.data.matchAll(WORD)) {
      if (!tests.some((likeness) => likeness(fold(match[1])))) continue;
      const range = new Range();
      range.setStart(node, match.index);
      range.setEnd(node, match.index + match[0].length);
      ranges.add(range);
    }
  }
  CSS.highlights.set("kodizi-search", ranges);
}
