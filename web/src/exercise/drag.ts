import { element } from "../shared/dom.ts";

const INDENT_PIXELS = 28;

/**
 * Calls `move` as a tile is dragged past a sibling or sideways. A finger drags only by the grip,
 * so that it can still scroll the page.
 */
export function onDrag(tile: HTMLElement, move: (down: number, right: number) => void): void {
  const grip = element("span", { class: "kz-grip" });
  tile.prepend(grip);
  let anchor = 0;
  tile.addEventListener("pointerdown", (event) => {
    if (event.button || (event.pointerType === "touch" && event.target !== grip)) return;
    anchor = event.clientX;
    tile.setPointerCapture(event.pointerId);
    tile.toggleAttribute("data-dragged", true);
  });
  tile.addEventListener("lostpointercapture", ({ target }) => {
    if (target === tile) tile.removeAttribute("data-dragged");
  });
  tile.addEventListener("pointermove", (event) => {
    if (!tile.hasAttribute("data-dragged")) return;
    const tiles = [...(tile.parentElement?.children ?? [])];
    const above = tiles.filter((other) => {
      const { top, height } = other.getBoundingClientRect();
      return other !== tile && top + height / 2 < event.clientY;
    });
    const right = Math.trunc((event.clientX - anchor) / INDENT_PIXELS);
    anchor += right * INDENT_PIXELS;
    move(above.length - tiles.indexOf(tile), right);
  });
}
