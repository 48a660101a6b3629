import { t } from "./messages.ts";
import type { Marks } from "./scene.ts";

/** What a screen reader says after a marked cell or node. */
export function spokenMarks({ read, changed }: Marks): string {
  const words = [read && t("read"), changed && t("changed")].filter(Boolean);
  return words.length ? ` (${words.join(", ")})` : "";
}
