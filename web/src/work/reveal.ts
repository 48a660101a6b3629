/** Opens the folds and tabs around `target`, and brings it into view. */
export function reveal(target: HTMLElement): void {
  for (let box = target.parentElement; box; box = box.parentElement) {
    if (box instanceof HTMLDetailsElement) box.open = true;
    if (!box.matches(".tabbed-block")) continue;
    const position = [...(box.parentElement?.children ?? [])].indexOf(box);
    const tabs = box.closest(".tabbed-set")?.querySelectorAll<HTMLElement>(":scope > input");
    tabs?.[position]?.click();
  }
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
  target.scrollIntoView();
}
