import { reveal } from "./reveal.ts";
import { fold, likenessTo, WORD, wordsOf } from "./turkish.ts";

/** Leaves the page's nodes as they are, because widgets and formulas own some of them. */
export function highlight(query: string): void {
  const article = document.querySelector(".md-content");
  if (!article) return;
  const tests = wordsOf(query).map(likenessTo);
  const ranges: Range[] = [];
  const texts = document.createTreeWalker(article, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const node = texts.currentNode as Text;
    for (const match of node.data.matchAll(WORD)) {
      if (!tests.some((likeness) => likeness(fold(match[1])))) continue;
      const range = new Range();
      range.setStart(node, match.index);
      range.setEnd(node, match.index + match[0].length);
      ranges.push(range);
    }
  }
  CSS.highlights?.set("kodizi-search", new Highlight(...ranges));
  // The result named a section. What the index leaves out, such as a solution, stays shut.
  const section = document.getElementById(decodeURIComponent(location.hash.slice(1))) ?? article;
  const first = ranges
    .map((range) => range.startContainer.parentElement as Element)
    .filter((match) => !match.closest("[data-search-exclude]"))
    .find((match) => section.compareDocumentPosition(match) !== Node.DOCUMENT_POSITION_PRECEDING);
  if (first) reveal(first);
}
