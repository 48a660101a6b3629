import catalogue from "../../../src/kodizi/messages/theme.json" with { type: "json" };
import { onEveryPage } from "../shared/pages.ts";
import { translator } from "../shared/translate.ts";

// A theme's defaults hold one name for each palette toggle, whatever the site's language.
const t = translator(catalogue);
for (const key of ["light", "dark", "system"] as const) {
  for (const attribute of ["title", "aria-label"]) {
    const selector = `[data-md-component="palette"] [${attribute}="${catalogue.tr[key]}"]`;
    document.querySelector(selector)?.setAttribute(attribute, t(key));
  }
}

// Material leaves its progress bar without a name.
document.querySelector(".md-progress")?.setAttribute("aria-label", t("loading"));

// After a publish, instant navigation may bring Material's sheets under new names. It puts them
// last, where they would win over this theme's rules and the course's.
onEveryPage(() => {
  const own = 'link[rel="stylesheet"][href*="assets/kodizi/"]';
  const late = `${own} ~ link:is([href*="assets/stylesheets/main."], [href*="assets/stylesheets/palette."])`;
  document.querySelector(own)?.before(...document.querySelectorAll(late));
});

// Code may scroll sideways. Material lets the keyboard reach it only where there is a mouse.
onEveryPage(() => {
  if (matchMedia("(hover: hover)").matches) return;
  for (const code of document.querySelectorAll<HTMLElement>("pre > code")) code.tabIndex = 0;
});
