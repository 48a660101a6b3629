/** The oldest browsers that a site supports, and the message that older ones get. */

import catalogue from "../../src/kodizi/messages/loading.json" with { type: "json" };

export const OLDEST = { chrome: "117", firefox: "121", safari: "16.4" } as const;

/** Safari knows this media query only from 17 on. The opening script sets the attribute. */
export function withoutScriptingQuery(css: string): string {
  const query = /^@media screen and \(scripting: enabled\) \{(.*?)^\}/gms;
  return css.replace(query, "@media screen { :where([data-scripted]) {$1}}");
}

/** Written for any browser at all. One of its tests fails in each version before OLDEST. */
export function openingScript(): string {
  const browsers = `Chrome ${OLDEST.chrome}, Firefox ${OLDEST.firefox}, Safari ${OLDEST.safari}`;
  const [turkish, english] = [catalogue.tr, catalogue.en].map(({ old_browser }) =>
    JSON.stringify(old_browser.replace("{browsers}", browsers)),
  );
  return `<script>
document.documentElement.setAttribute("data-scripted", "");
if (!(window.DecompressionStream && CSS.supports("selector(:has(a))") && CSS.supports("grid-template-rows", "subgrid")))
  addEventListener("DOMContentLoaded", function () {
    var note = document.createElement("p");
    note.setAttribute("role", "alert");
    note.style.cssText = "margin: 0; padding: 1em; background: #fff3cd; color: #000; font-size: 16px";
    note.textContent = /^tr/.test(document.documentElement.lang) ? ${turkish} : ${english};
    document.body.insertBefore(note, document.body.firstChild);
  });
</script>`.replace(/\n */g, " ");
}
