/** Gives each widget of a page a keeper, and opens share links. */

import type ExerciseElement from "../exercise/element.ts";
import { onEveryPage } from "../shared/pages.ts";
import type TraceElement from "../trace/element.ts";
import { ExerciseKeeper } from "./exercise-keeper.ts";
import type { Keeper } from "./keeper.ts";
import { t } from "./messages.ts";
import { notice } from "./notice.ts";
import { announce, CHANGED } from "./store.ts";
import { TraceKeeper } from "./trace-keeper.ts";

let keepers: Keeper[] = [];

function keepPage(): void {
  keepers = keepers.filter(({ widget }) => widget.isConnected);
  const widgets = document.querySelectorAll(":is(kodizi-trace, kodizi-exercise)[data-key]");
  for (const widget of widgets) {
    if (widget.querySelector(':scope > [data-part="work"]')) continue;
    const isTrace = widget.localName === "kodizi-trace";
    keepers.push(
      isTrace
        ? new TraceKeeper(widget as TraceElement)
        : new ExerciseKeeper(widget as ExerciseElement),
    );
  }
  refresh();
  openLink();
}

function refresh(): void {
  for (const keeper of keepers) keeper.refresh();
}

async function openLink(): Promise<void> {
  if (!location.hash.startsWith("#kodizi=")) return;
  try {
    const traces = keepers.filter((keeper) => keeper instanceof TraceKeeper);
    await (await import("./sharing.ts")).openShared(traces);
  } catch {
    document.querySelector("article")?.prepend(notice("failure", t("not_loaded")));
  }
}

customElements.whenDefined("kodizi-trace").then(() => onEveryPage(keepPage));
addEventListener(CHANGED, refresh);
addEventListener("hashchange", openLink);
// A tab that the browser had put to sleep has missed its storage events.
for (const type of ["storage", "pageshow", "visibilitychange"]) addEventListener(type, announce);
