/** The blocks of a session, as the reader now has them. */

import type { Cell, Program, Result } from "../protocol.ts";
import type { Printed } from "../trace/printed.ts";
import { Store } from "../work/store.ts";

/** As kodizi/blocks/session.py writes them. */
interface BuiltStep {
  cell: Cell;
  mayFail: boolean;
  key?: string;
}

export interface Membership {
  name: string;
  position: number;
  mayFail: boolean;
  before: BuiltStep[];
  files?: string;
}

/** What an output was made from: the seed, and the mark of each step down to its own. */
export interface Origin {
  seed: number;
  marks: string[];
}

/** A block of the session that is on this page, and that the reader can change. */
export interface Member {
  readonly element: HTMLElement;
  readonly membership: Membership;
  readonly program: Program;
  readonly code: string;
  /** What the reader answered in its last run. */
  answers: Program["answers"] | undefined;
  /** Of the output that it shows. Missing while that is the built one. */
  readonly origin: Origin | undefined;
  run(): Promise<void>;
  stop(): void;
  /** It has run on the way to a later block. */
  replayed(code: string, result: Result, printed: Printed, origin: Origin): Promise<void>;
  draw(isOutdated: boolean): void;
}

export interface Step {
  cell: Cell;
  mayFail: boolean;
  /** Equal for steps that do the same. */
  mark: string;
  builtMark: string;
  member?: Member;
  /** Where the reader has edited it, if that is another page. */
  page?: string;
}

export function stepsOf(members: Member[]): Step[] {
  const store = new Store();
  return members.flatMap((member) => [
    ...member.membership.before.map((step) => stepElsewhere(step, store)),
    stepOf(member),
  ]);
}

export function markOf(cell: Cell): string {
  return cell.kind === "program" ? `${JSON.stringify(cell.answers)}${cell.code}` : "";
}

function stepOf(member: Member): Step {
  const { program, code, answers = program.answers } = member;
  const cell = { ...program, code, answers, trace: false, notes: [] };
  const { mayFail } = member.membership;
  return { cell, mayFail, mark: markOf(cell), builtMark: markOf(program), member };
}

function stepElsewhere({ cell: built, mayFail, key }: BuiltStep, store: Store): Step {
  const entry = key ? store.get(key) : undefined;
  const step = { cell: built, mayFail, mark: markOf(built), builtMark: markOf(built) };
  // An edit of an example that has changed since is not in use on its own page either.
  if (built.kind !== "program" || entry?.current.base !== built.code) return step;
  const cell = { ...built, code: entry.current.text ?? built.code };
  return { ...step, cell, mark: markOf(cell), page: entry.page };
}
