/** What kodizi/exercises/html.py writes into `data-exercise`; runtime/exercises/spec.py explains it. */

import type { RunError, Trace } from "../protocol.ts";

export interface Target {
  right: boolean;
  remark: number | null;
  low?: number;
  high?: number;
  text?: string;
}

export interface Field {
  targets: Target[];
  pause?: number;
  step?: number;
}

export interface Deal {
  values: Record<string, string>;
  fields: Field[];
  right: boolean[];
}

export interface Suite {
  tests: string[];
  folder: string;
}

export interface Failure {
  test: string | null;
  name: string;
  call: string;
  expected: string[];
  message: string;
  actual: string | null;
  error: RunError | null;
  reason:
    | ""
    | "endless"
    | "no_input"
    | "little_input"
    | "exited"
    | "closed_module"
    | "not_raised"
    | "returned_none"
    | "not_run";
  subject: string;
  program: string | null;
  input: string[];
}

export interface Grade {
  passed: number;
  failure: Failure | null;
  remark: number | null;
}

/** What kodizi/exercises/homework_html.py adds to an exercise's data. */
export interface Homework {
  /** For each field, whether it takes a number. */
  numeric: boolean[];
  /** For each choice, a name that stays with its text. */
  choices: string[];
  /** The inline values that are shown: one set, or one for each variant. */
  variants: Record<string, string>[];
}

export interface Data {
  /** Present on a homework page, which then has no `deal` and no `trace`. */
  homework?: Homework;
  deal: Deal;
  /** Present if new numbers can be dealt. Only Python reads it. */
  spec?: unknown;
  suite: Suite;
  trace: Trace;
  /** For each line of a Parsons problem, the remark on it if it does not belong. */
  distractors: (number | null)[];
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isList<Item>(
  value: unknown,
  isItem: (item: unknown) => item is Item,
): value is Item[] {
  return Array.isArray(value) && value.every(isItem);
}

export function isText(value: unknown): value is string {
  return typeof value === "string";
}

export function isFlag(value: unknown): value is boolean {
  return typeof value === "boolean";
}

export function isCount(value: unknown): value is number {
  return Number.isSafeInteger(value) && (value as number) >= 0;
}
