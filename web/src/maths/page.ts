/** Lets the keyboard reach a formula that has to scroll. */

import { onEveryPage } from "../shared/pages.ts";

const sizes = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.scrollWidth > target.clientWidth + 1) target.setAttribute("tabindex", "0");
    else target.removeAttribute("tabindex");
  }
});

onEveryPage(() => {
  sizes.disconnect();
  for (const formula of document.querySelectorAll(".kz-maths")) sizes.observe(formula);
});
