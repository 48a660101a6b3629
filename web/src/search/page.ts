/** Marks the searched words on the page that a result leads to. */

import { onEveryPage } from "../shared/pages.ts";

// Material has started by now, without seeing the form that would make it fetch the index.
const form = document.forms.namedItem("kodizi-search");
if (form) {
  form.name = "search";
  onEveryPage(async () => {
    const query = new URLSearchParams(location.search).get("h");
    // After a publish the chunk may be gone, and the page reads as well without marks.
    if (query) (await import("./highlight.ts").catch(() => null))?.highlight(query);
  });
}
