/** Scrolls `pane`, and never the page, just enough to show `first` to `last` with a margin. */
export function reveal(pane: HTMLElement, first: Element, last = first, most = 24): void {
  const frame = pane.getBoundingClientRect();
  const scale = frame.height / pane.offsetHeight || 1;
  const margin = Math.min(most, pane.clientHeight / 8);
  const above = (first.getBoundingClientRect().top - frame.top) / scale - margin;
  const below = (last.getBoundingClientRect().bottom - frame.bottom) / scale + margin;
  if (above < 0) pane.scrollTop += above;
  else if (below > 0) pane.scrollTop += Math.min(above, below);
}

/** A pane that may scroll needs a name and a place in the tab order. */
export function scrollable(pane: HTMLElement, label: string): HTMLElement {
  pane.tabIndex = 0;
  pane.setAttribute("role", "group");
  pane.setAttribute("aria-label", label);
  return pane;
}
