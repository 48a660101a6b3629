/** Readies the page for the browser's own Print, where a style sheet cannot. */

import type TraceElement from "../trace/element.ts";

function hideOnPaper(): void {
  // The theme is about to open every folded box, which would give the solutions away.
  const help = document.querySelectorAll<HTMLElement>("kodizi-exercise details:not([open])");
  // The table of notes tells of the example, not of the reader's version of it.
  const stale = [...document.querySelectorAll<TraceElement>("kodizi-trace")]
    .filter((trace) => trace.code !== trace.original)
    .flatMap((trace) => [...trace.querySelectorAll<HTMLElement>(".kz-noted-steps")]);
  const hide = (hidden: boolean) => {
    for (const part of [...help, ...stale]) part.hidden = hidden;
  };
  hide(true);
  addEventListener("afterprint", () => hide(false), { once: true });
}

addEventListener("beforeprint", hideOnPaper, { capture: true });
