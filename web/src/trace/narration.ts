import { t } from "./messages.ts";
import type { Timeline } from "./timeline.ts";

const MOST_NAMES = 3;

/** The author's note for a step or, where there is none, a plain account of what it did. */
export function narrate(timeline: Timeline, index: number, halted: boolean): string {
  const { note, event } = timeline.steps[index];
  if (index === timeline.last && timeline.trace.truncated) {
    return `${truncation(timeline)} ${t(halted ? "state_at_halt" : "state_at_end")}`;
  }
  if (note) return note;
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
  if (!variables.length) return t("at_line", { line });
  const names = [...new Set(variables.map(([, name]) => name))];
  if (names.length > MOST_NAMES) names.splice(MOST_NAMES, Infinity, "…");
  return t("at_change", { line, names: names.join(", ") });
}
