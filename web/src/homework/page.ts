/** Gives a homework page its two panels, whose code no other page loads. */

import { loadFailure } from "../shared/outdated.ts";
import { onEveryPage } from "../shared/pages.ts";

async function addPanels(): Promise<void> {
  const widgets = [...document.querySelectorAll<HTMLElement>("kodizi-exercise[data-points]")];
  if (!widgets.length) return;
  try {
    const { HomeworkPanels } = await import("./panels.ts");
    await customElements.whenDefined("kodizi-exercise");
    if (widgets[0].isConnected && !document.querySelector(".kz-homework")) {
      new HomeworkPanels(widgets);
    }
  } catch {
    widgets[0].before(loadFailure());
  }
}

onEveryPage(addPanels);
