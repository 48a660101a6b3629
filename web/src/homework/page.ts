/** Gives a homework page its two panels, whose code no other page loads. */

import type ExerciseElement from "../exercise/element.ts";
import { loadFailure } from "../shared/outdated.ts";
import { onEveryPage } from "../shared/pages.ts";

async function addPanels(): Promise<void> {
  const widgets = [...document.querySelectorAll<ExerciseElement>("kodizi-exercise[data-points]")];
  if (!widgets.length) return;
  try {
    const { HomeworkPanels } = await import("./panels.ts");
    await customElements.whenDefined("kodizi-exercise");
    await Promise.all(widgets.map(({ ready }) => ready));
    if (!widgets.every(({ isSetUp }) => isSetUp)) return; // that exercise offers the remedy
    if (widgets[0].isConnected && !document.querySelector(".kz-homework")) {
      new HomeworkPanels(widgets);
    }
  } catch {
    widgets[0].before(loadFailure());
  }
}

onEveryPage(addPanels);
