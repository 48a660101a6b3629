/** The variables of the current loops, round by round. */

import type { Loop, Value } from "../protocol.ts";
import { element } from "../shared/dom.ts";
import { t } from "./messages.ts";
import { patchChildren } from "./patch.ts";
import { reveal, scrollable } from "./scroll.ts";
import type { Timeline, Versions } from "./timeline.ts";
import { ValueWriter } from "./values.ts";

const MOST_LOOPS = 2;
const MOST_COLUMNS = 8;
const CELL_ROOM = 30;

type Column = [name: string, versions: Versions<Value>];

export class HistoryView {
  readonly element = scrollable(element("div", { "data-part": "history" }), t("history"));
  readonly #columns = new WeakMap<Loop, Column[]>();

  /** Draws at most `rows` rows, the latest ones; the innermost loop is served first. */
  draw(timeline: Timeline, step: number, rows: number): void {
    const tables: HTMLTableElement[] = [];
    for (const loop of loopsAt(timeline.loops, step).reverse()) {
      const left = rows - (tables[0]?.rows.length ?? 0);
      const columns = this.#columns.get(loop) ?? columnsOf(timeline, loop);
      this.#columns.set(loop, columns);
      if (left > 0) tables.unshift(table(timeline, loop, columns, step, left));
    }
    const empty = element("div", { class: "kz-definitions" }, t("no_history"));
    patchChildren(this.element, tables.length ? tables : [empty]);
  }

  place(): void {
    const row = this.element.querySelector<HTMLElement>("table:last-child tbody tr:last-child");
    if (!row) return;
    this.element.scrollTop = 0;
    reveal(this.element, row);
  }
}

/** The innermost loops that are running, or else the one that ended last. */
function loopsAt(loops: Loop[], step: number): Loop[] {
  const begun = loops.filter(({ start, rounds }) => start <= step && rounds.length);
  const running = begun.filter(({ end }) => step <= end).sort((a, b) => a.start - b.start);
  if (running.length || !begun.length) return running.slice(-MOST_LOOPS);
  return [begun.reduce((latest, loop) => (loop.end > latest.end ? loop : latest))];
}

function columnsOf(timeline: Timeline, loop: Loop): Column[] {
  return [...(timeline.frames.get(loop.frame)?.variables ?? [])]
    .filter(([name, versions]) => loop.names.includes(name) && varies(timeline, loop, versions))
    .slice(0, MOST_COLUMNS);
}

function table(
  timeline: Timeline,
  loop: Loop,
  columns: Column[],
  step: number,
  rows: number,
): HTMLTableElement {
  const texts = (at: number) => columns.map(([, versions]) => text(timeline, versions.at(at), at));
  // Row 0 is the state before the loop. The round under way shows its values so far.
  const ends = [loop.start - 1, ...loop.rounds];
  const under = ends.findIndex((end) => end >= step);
  const last = under < 0 ? loop.rounds.length : under;
  const first = Math.max(0, last + 1 - rows);

  const body = element("tbody");
  let previous = texts(ends[Math.max(0, first - 1)]);
  if (first) body.append(element("tr", {}, element("td", { colspan: columns.length + 1 }, "…")));
  for (let round = first; round <= last; round++) {
    const current = texts(Math.min(ends[round], step));
    const cells = current.map((cell, index) => {
      return element("td", { "data-new": cell !== previous[index] }, cell);
    });
    const label = element("th", { scope: "row" }, round ? String(round) : t("before_loop"));
    body.append(element("tr", { "aria-current": round === under && "step" }, label, ...cells));
    previous = current;
  }
  const headings = [t("round"), ...columns.map(([name]) => name)];
  const head = element("tr", {}, ...headings.map((name) => element("th", { scope: "col" }, name)));
  const caption = element("caption", { class: "kz-caption" }, t("history_of", { line: loop.line }));
  return element("table", { class: "kz-rounds" }, caption, element("thead", {}, head), body);
}

/** A name counts if the loop assigns it, or changes the object that it holds. */
function varies(timeline: Timeline, loop: Loop, versions: Versions<Value>): boolean {
  if (versions.changed(loop.start - 1, loop.end)) return true;
  const value = versions.at(loop.start);
  return text(timeline, value, loop.start, 400) !== text(timeline, value, loop.end, 400);
}

function text(timeline: Timeline, value: Value | null, step: number, room = CELL_ROOM): string {
  if (value === null) return "";
  if (typeof value !== "number" && value[1].length <= room) return value[1];
  return new ValueWriter(timeline, step, room).text(value);
}
