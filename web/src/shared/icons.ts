import { svgElement } from "./dom.ts";

/** Strokes on a 24 by 24 grid. */
const PATHS = {
  back: "M15 6l-6 6 6 6",
  forward: "M9 6l6 6-6 6",
  first: "M18 6l-6 6 6 6M7 6v12",
  last: "M6 6l6 6-6 6M17 6v12",
  play: "M8 5.5v13l10.5-6.5z",
  pause: "M9 6v12M15 6v12",
  stop: "M7 7h10v10H7z",
  over: "M4 14a8.3 8.3 0 0 1 15.5-2.5M20 6v6h-6M12 17v.5",
  note: "M4 5h16v11h-9l-4 4v-4H4zM11 8l2.5 2.5L11 13",
  edit: "M5 19l1-4.5L16 4.5 19.5 8l-10 10zM14 7l3 3",
  reset: "M5.5 9A7.2 7.2 0 1 1 5 14M5 4v5h5",
  indent: "M4 6h16M12 12h8M4 18h16M5 9.5L8 12l-3 2.5",
  dedent: "M4 6h16M12 12h8M4 18h16M8 9.5L5 12l3 2.5",
  undo: "M9 5L5 9l4 4M5 9h9a5 5 0 0 1 0 10h-3",
  link: "M10 14l4-4M11 7l1.5-1.5a4.2 4.2 0 0 1 6 6L17 13M13 17l-1.5 1.5a4.2 4.2 0 0 1-6-6L7 11",
  download: "M12 4v11M7.5 10.5L12 15l4.5-4.5M5 19.5h14",
  upload: "M12 15V4M7.5 8.5L12 4l4.5 4.5M5 19.5h14",
  check: "M5 12.5l4.5 4.5L19 7.5",
  close: "M6 6l12 12M18 6L6 18",
  slides: "M3 5h18M5 5v10h14V5M12 15v3M8.5 20.5L12 18l3.5 2.5",
  overview: "M4 5h6.5v5.5H4zM13.5 5H20v5.5h-6.5zM4 13.5h6.5V19H4zM13.5 13.5H20V19h-6.5z",
  speaker: "M6 4h12v16H6zM9 9h6M9 12.5h6M9 16h3",
  expand: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
};

export type IconName = keyof typeof PATHS;

export function icon(name: IconName): SVGSVGElement {
  const attributes = { class: "kz-icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svgElement("svg", attributes, svgElement("path", { d: PATHS[name] }));
}
