/** The variables of the current loops, round by round. */

import type { Loop, Value } from "../protocol.ts";
import { element } from "../shared/dom.ts";
import { differenceOf } from "./difference.ts";
import { t } from "./messages.ts";
import { patchChildren } from "./patch.ts";
import { reveal, scrollable } from "./scroll.ts";
import type { Timeline, Versions } from "./timeline.ts";
import { ValueWriter } from "./values.ts";

const MOST_LOOPS = 2;
const MOST_COLUMNS = 8;
const CELL_ROOM = 30;
const SHORT = 20;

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
    .slice(0, MOST_COLUMNS)
    .sort((a, b) => Number(isLong(timeline, loop, a)) - Number(isLong(timeline, loop, b)));
}

/** Long columns go last, so that they push no short one out of view. */
function isLong(timeline: Timeline, loop: Loop, [, versions]: Column): boolean {
  return [loop.rounds[0], loop.end].some(
    (step) => text(timeline, versions.at(step), step).length > SHORT,
  );
}

function table(
  timeline: Timeline,
  loop: Loop,
  columns: Column[],
  step: number,
  rows: number,
): HTMLTableElement {
  const cell = (versions: Versions<Value>, from: number, to: number) => {
    const whole = text(timeline, versions.at(to), to);
    // Rows that are cut short would all look the same.
    const differs =
      from < to && whole.length > SHORT && differenceOf(timeline, versions, from, to, CELL_ROOM);
    const isNew = Boolean(differs) || whole !== text(timeline, versions.at(from), from);
    const isRepeat = from < to && !isNew && whole.length > SHORT;
    return element("td", { "data-new": isNew }, isRepeat ? t("same") : differs || whole);
  };
  // Row 0 is the state before the loop. The round under way shows its values so far.
  const ends = [loop.start - 1, ...loop.rounds];
  const under = ends.findIndex((end) => end >= step);
  const last = under < 0 ? loop.rounds.length : under;
  const first = Math.max(0, last + 1 - rows);

  const body = element("tbody");
  if (first) body.append(element("tr", {}, element("td", { colspan: columns.length + 1 }, "…")));
  for (let round = first; round <= last; round++) {
    const [from, to] = [ends[Math.max(0, round - 1)], Math.min(ends[round], step)];
    const cells = columns.map(([, versions]) => cell(versions, from, to));
    const label = element("th", { scope: "row" }, round ? String(round) : t("before_loop"));
    body.append(element("tr", { "aria-current": round === under && "step" }, label, ...cells));
  }
  const headings = [t("round"), ...columns.map(([name]) => name)];
  const head = element("tr", {}, ...headings.map((name) => element("th", { scope: "col" }, name)));
  const caption = element("caption", { class: "kz-caption" }, t("history_of", { line: loop.line }));
  return element("table", { class: "kz-rounds" }, caption, element("thead", {}, head), body);
}

/** A name counts if the loop assigns it, or changes the object that it holds. */
function varies(timeline: Timeline, loop: Loop, versions: Versions<Value>): boolean {
  if (versions.changed(loop.start - 1, loop.end)) return true;
  const ends = [loop.rounds[0], loop.end];
  return ends.some((end) => differenceOf(timeline, versions, loop.start, end, CELL_ROOM));
}

function text(timeline: Timeline, value: Value | null, step: number, room = CELL_ROOM): string {
  if (value === null) return "";
  if (typeof value !== "number" && value[1].length <= room) return value[1];
  return new ValueWriter(timeline, step, room).text(value);
}
