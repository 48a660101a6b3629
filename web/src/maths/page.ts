/** Lets the keyboard reach a formula that has to scroll, and offers formulas a second font. */

import { onEveryPage } from "../shared/pages.ts";

// Named from the start, the second font would be fetched while the browser waits for the first.
const offerMore = () =>
  document.documentElement.style.setProperty("--kz-more-maths", '"kodizi more maths"');
for (const font of document.fonts) {
  if (font.family.includes("kodizi maths")) font.loaded.then(offerMore, offerMore);
}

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
