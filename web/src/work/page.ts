/** Gives each widget of a page a keeper, and opens share links. */

import { loadFailure } from "../shared/outdated.ts";
import { onEveryPage } from "../shared/pages.ts";
import { AppKeeper } from "./app-keeper.ts";
import { ExerciseKeeper } from "./exercise-keeper.ts";
import type { Keeper } from "./keeper.ts";
import { announce, CHANGED } from "./store.ts";
import { TraceKeeper } from "./trace-keeper.ts";

const KEEPERS: Record<string, new (widget: never) => Keeper> = {
  "kodizi-app": AppKeeper,
  "kodizi-cell": TraceKeeper,
  "kodizi-exercise": ExerciseKeeper,
  "kodizi-trace": TraceKeeper,
};

/** An app that returns with its page still has its keeper. */
const made = new WeakMap<Element, Keeper>();
let keepers: Keeper[] = [];

function keepPage(): void {
  const widgets = document.querySelectorAll(`:is(${Object.keys(KEEPERS)})[data-key]`);
  for (const widget of widgets) {
    if (widget.querySelector(':scope > [data-part="work"]')) continue;
    made.set(widget, new KEEPERS[widget.localName](widget as never));
  }
  keepers = [...widgets].flatMap((widget) => made.get(widget) ?? []);
  refresh();
  openLink(true);
}

function refresh(): void {
  for (const keeper of keepers) keeper.refresh();
}

async function openLink(isNewPage: boolean): Promise<void> {
  for (const keeper of keepers)
    if (keeper instanceof AppKeeper) keeper.widget.followLink(isNewPage);
  const traces = keepers.filter((keeper) => keeper instanceof TraceKeeper);
  const isLink = () => location.hash.startsWith("#kodizi=");
  if (!isLink() && !traces.some(({ lastGuest }) => lastGuest)) return;
  try {
    const { openShared, showShared } = await import("./guest.ts");
    if (isLink()) await openShared(traces);
    for (const keeper of traces) if (keeper.lastGuest) await showShared(keeper, keeper.lastGuest);
  } catch {
    document.querySelector("article")?.prepend(loadFailure());
  }
}

Promise.all(Object.keys(KEEPERS).map((name) => customElements.whenDefined(name))).then(() =>
  onEveryPage(keepPage),
);
addEventListener(CHANGED, refresh);
addEventListener("hashchange", () => openLink(false));
// A tab that the browser had put to sleep has missed its storage events.
for (const type of ["storage", "pageshow", "visibilitychange"]) addEventListener(type, announce);
