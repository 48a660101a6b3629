const GLIDE = { duration: 380, easing: "cubic-bezier(0.3, 0, 0.2, 1)" };

function boxes(root: HTMLElement): Map<string, [Element, DOMRect]> {
  const origin = root.getBoundingClientRect();
  const found = new Map<string, [Element, DOMRect]>();
  for (const part of root.querySelectorAll<HTMLElement>("[data-move]")) {
    const box = part.getBoundingClientRect();
    box.x -= origin.x;
    box.y -= origin.y;
    if (box.width) found.set(part.dataset.move as string, [part, box]);
  }
  return found;
}

/** When a `data-move` name passes to another element in `redraw`, that one glides into place. */
export function withMotion(root: HTMLElement, redraw: () => void): void {
  const isWanted = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  const before = isWanted && root.querySelector("[data-move]") ? boxes(root) : null;
  redraw();
  if (!before) return;
  const zoom = root.getBoundingClientRect().width / root.offsetWidth; // slides are scaled
  for (const [name, [part, to]] of boxes(root)) {
    const [old, from] = before.get(name) ?? [];
    if (!from || old === part) continue;
    const [x, y] = [(from.x - to.x) / zoom, (from.y - to.y) / zoom];
    const transform = [`translate(${x}px, ${y}px) scale(${from.width / to.width})`, "none"];
    part.animate({ transform, transformOrigin: ["0 0", "0 0"] }, GLIDE);
  }
}
