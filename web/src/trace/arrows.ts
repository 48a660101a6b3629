import { svgElement } from "../shared/dom.ts";

const MOST_ARROWS = 30;

/** Paths that join each `[data-to]` badge in `diagram` to the box with the same `data-object`. */
export function arrows(diagram: HTMLElement): SVGElement[] {
  const badges = [...diagram.querySelectorAll<HTMLElement>("[data-to]")].slice(0, MOST_ARROWS);
  if (!badges.length) return [];
  const origin = diagram.getBoundingClientRect();
  // Slides are scaled as a whole, and the arrows are drawn before that scaling.
  const scale = origin.width / diagram.offsetWidth || 1;
  const middle = (box: DOMRect) => (box.top + box.height / 2 - origin.top) / scale;
  const across = (x: number) => (x - origin.left) / scale;
  const objects = diagram.querySelector<HTMLElement>(".kz-objects");
  const areBelow = (objects?.offsetTop ?? 0) > diagram.offsetTop;
  return badges.map((badge) => {
    const target = diagram.querySelector(`[data-object="${badge.dataset.to}"] > .kz-caption`);
    const from = badge.getBoundingClientRect();
    const to = (target ?? badge).getBoundingClientRect();
    const [startY, endX, endY] = [middle(from), across(to.left) - 2, middle(to)];
    if (areBelow) {
      // Round the right side, clear of the names.
      const lane = diagram.offsetWidth - (Number(badge.dataset.to) % 3) * 3;
      const d = `M${across(from.right)} ${startY}H${lane}V${endY}H${across(to.right) + 2}m5 -4l-5 4l5 4`;
      return svgElement("path", { d });
    }
    const fromLeft = from.right < to.left;
    const startX = across(fromLeft ? from.right : from.left);
    const turn = fromLeft ? Math.max(startX, endX - 34) : startX;
    const curve = fromLeft
      ? `H${turn}C${endX - 14} ${startY} ${endX - 24} ${endY} ${endX} ${endY}`
      : `C${endX - 26} ${startY} ${endX - 26} ${endY} ${endX} ${endY}`;
    return svgElement("path", { d: `M${startX} ${startY}${curve}m-5 -4l5 4l-5 4` });
  });
}
