/** Brings a match into view: out of a folded box, a tab, or a step that is not the current one. */

export function reveal(match: Element): void {
  if (match.getClientRects().length && getComputedStyle(match).visibility === "visible") {
    if (!match.closest("details:not([open])")) return;
  }
  for (let part: Element | null = match; part?.parentElement; part = part.parentElement) {
    const index = [...part.parentElement.children].indexOf(part);
    if (part instanceof HTMLDetailsElement) part.open = true;
    if (part.matches(".tabbed-block")) {
      part.closest(".tabbed-set")?.querySelectorAll<HTMLElement>(":scope > input")[index]?.click();
    }
    if (part.matches("kodizi-steps > ol > [data-part=step]")) {
      part.closest<Element & { go(step: number): void }>("kodizi-steps")?.go(index);
    }
  }
  match.scrollIntoView({ block: "center" });
}
