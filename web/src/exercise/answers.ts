/** kodizi/runtime/exercises/answers.py, for answers that are checked before Python has loaded. */

import type { Field, Target } from "./data.ts";
import { readNumber } from "./numbers.ts";

export interface Verdict {
  outcome: "right" | "wrong" | "close" | "percent";
  remark: number | null;
}

/** Throws a NumberError for what is not clearly a number, if the field takes one. */
export function judge({ targets }: Field, typed: string, decimal: string): Verdict {
  const answer = "text" in targets[0] ? plainText(typed) : readNumber(typed, decimal);
  const hit = targets.find((target) => hits(target, answer));
  if (hit) return { outcome: hit.right ? "right" : "wrong", remark: hit.remark };
  if (typeof answer === "number") {
    const { low = 0, high = 0 } = targets[0];
    if (hits(targets[0], answer / 100)) return { outcome: "percent", remark: null };
    const margin = (high - low) / 2;
    if (low - margin <= answer && answer <= high + margin)
      return { outcome: "close", remark: null };
  }
  return { outcome: "wrong", remark: null };
}

export function plainText(text: string): string {
  return text
    .normalize("NFC")
    .replace(/["‘’“”]/g, "'")
    .replaceAll("−", "-")
    .split("\n")
    .map((line) => line.trim().replace(/\s+/g, " "))
    .filter(Boolean)
    .map((line) => line.replace(/ ?([,:=()[\]{}]) ?/g, "$1"))
    .join("\n");
}

function hits({ text = "", low = 0, high = 0 }: Target, answer: string | number): boolean {
  return typeof answer === "string" ? plainText(text) === answer : low <= answer && answer <= high;
}
