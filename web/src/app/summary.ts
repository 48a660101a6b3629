const LONGEST = 300;
const UNREAD = "svg, style, option:not(:checked), [hidden], .kz-unseen";

/** A few words that tell one saved state from another, on the progress page. */
export function summaryOf(view: HTMLElement): string {
  const telling = [...view.querySelectorAll('[role="status"], .kz-labelled')];
  const lines = (telling.length ? telling : [view]).map((part) => {
    const typed = part.querySelector<HTMLInputElement>(":scope > [data-typed]")?.value ?? "";
    return `${wordsOf(part)} ${typed}`.replace(/\s+/g, " ").trim();
  });
  const text = lines.filter(Boolean).join("\n");
  return text.length > LONGEST ? `${text.slice(0, LONGEST)}…` : text || "…";
}

function wordsOf(node: Node): string {
  if (!(node instanceof Element)) return node.textContent ?? "";
  return node.matches(UNREAD) ? "" : [...node.childNodes].map(wordsOf).join(" ");
}
