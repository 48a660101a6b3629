import { element } from "../shared/dom.ts";
import { differenceOf } from "./difference.ts";
import { t } from "./messages.ts";
import type { Timeline } from "./timeline.ts";
import { noteNodes } from "./told.ts";

const MOST_NAMES = 3;

/** The author's note for a step or, where there is none, a plain account of what it did. */
export function narrate(
  timeline: Timeline,
  index: number,
  halted: boolean,
  templates: HTMLTemplateElement[],
): Node[] {
  const step = timeline.steps[index];
  const isLast = index === timeline.last;
  if (isLast && timeline.trace.truncated) return [new Text(account(timeline, index, halted))];
  if (step.note) return noteNodes(step, templates);
  if (!step.test || (isLast && halted)) return [new Text(account(timeline, index, halted))];
  const [test, outcome] = step.test;
  const ending = isLast ? ` ${t("at_end")}` : "";
  return [
    element("code", { "data-test": outcome }, test),
    new Text(` ${t(`test_${outcome}`)}${ending}`),
  ];
}

function account(timeline: Timeline, index: number, halted: boolean): string {
  const { event } = timeline.steps[index];
  if (index === timeline.last && timeline.trace.truncated) {
    return `${truncation(timeline)} ${t(halted ? "state_at_halt" : "state_at_end")}`;
  }
  if (halted && index === timeline.last) return t("at_halt");
  const finished = index > 0 && index === timeline.last && event !== "end";
  return describe(timeline, index) + (finished ? ` ${t("at_end")}` : "");
}

/** Says how many steps a trace has and lacks, unless it is whole. */
export function truncation({ trace, last }: Timeline): string {
  if (!trace.left_out) return "";
  const [steps, precision] = trace.left_out;
  const written = (count: number) =>
    count.toLocaleString(document.documentElement.lang || undefined);
  const recorded = t("truncated", { count: written(last) });
  return `${recorded} ${t(`left_out_${precision}`, { count: written(steps) })}`;
}

function describe(timeline: Timeline, index: number): string {
  const { event, line, raised, variables = [], output } = timeline.steps[index];
  if (event === "start") return t("at_start");
  if (event === "end") return t("at_end");
  if (event === "exception") return t("at_exception", { line, type: raised?.split(":")[0] ?? "" });
  if (event !== "line") return t(`at_${event}`, { name: timeline.frameAt(index)?.name ?? "" });
  if (output?.length) return t("at_print", { line });
  const assigned = variables.map(([, name]) => name);
  const names = [...new Set(assigned.length ? assigned : changedInPlace(timeline, index))];
  if (!names.length) return t("at_line", { line });
  if (names.length > MOST_NAMES) names.splice(MOST_NAMES, Infinity, "…");
  return t("at_change", { line, names: names.join(", ") });
}

/** The running frame's variable whose own object the step changed, if there is one. */
function changedInPlace(timeline: Timeline, index: number): string[] {
  const variables = timeline.touchedAt(index).length
    ? [...(timeline.frameAt(index)?.variables ?? [])]
    : [];
  return variables
    .map(([name, versions]) => [name, differenceOf(timeline, versions, index - 1, index, 0)])
    .filter(([, difference]) => /^\.?[^. ]*( |$)/.test(difference) && difference)
    .sort(([, one], [, other]) => one.length - other.length)
    .slice(0, 1)
    .map(([name]) => name);
}
