import type { Position } from "../protocol.ts";
import { t } from "./messages.ts";

/** Says where a program was when it was stopped. */
export function positionText(position: Position | undefined): string {
  if (!position?.line) return "";
  const { line, loop } = position;
  if (!loop) return t("was_at", { line });
  const values = loop.variables.map(([name, value]) => `${name} = ${value}`).join(", ");
  const where = t(loop.line === line ? "was_in_loop" : "was_at_in_loop", { line, loop: loop.line });
  return values ? `${where} ${t("loop_values", { values })}` : where;
}
