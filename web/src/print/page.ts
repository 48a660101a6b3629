/** Readies the page for the browser's own Print, where a style sheet cannot. */

import type TraceElement from "../trace/element.ts";

addEventListener("beforeprint", () => {
  // Hints and solutions are printed only if the reader has opened them.
  const folded = document.querySelectorAll<HTMLDetailsElement>(
    ".md-typeset details:not([open], .kz-card details)",
  );
  for (const details of folded) details.open = true;
  addEventListener(
    "afterprint",
    () => {
      for (const details of folded) details.open = false;
    },
    { once: true },
  );
  // The table of notes tells of the example, not of the reader's version of it.
  for (const trace of document.querySelectorAll<TraceElement>("kodizi-trace")) {
    trace.querySelector(".kz-noted-steps")?.toggleAttribute("hidden", trace.code !== trace.original);
  }
});
