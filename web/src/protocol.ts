/** The values that go into a run and come out of it. kodizi/runtime/protocol.py explains them. */

export interface Limits {
  seconds: number;
  memory_mb: number;
  output: number;
  steps: number;
  items: number;
  text: number;
}

export interface Note {
  line: number;
  text: string;
  condition?: string;
  visit?: number;
  otherwise?: boolean;
  kind?: "draw" | "setup";
  markup?: number;
}

export interface Resume {
  journal: string;
  waited: number;
}

export interface Program {
  kind: "program";
  code: string;
  path: string;
  cwd: string;
  /** Null ends the input. */
  answers: (string | null)[];
  resume?: Resume;
  trace: boolean;
  notes: Note[];
  original?: string;
  width?: number;
  is_cell?: boolean;
  in_session?: boolean;
}

export interface InlineValue {
  kind: "value";
  field: string;
}

export interface Call {
  kind: "call";
  function: string;
  arguments: Record<string, unknown>;
}

export type Cell = Program | InlineValue | Call;

export interface Job {
  cells: Cell[];
  root: string;
  code_dir: string;
  seed: number;
  language: string;
  decimal: string;
  percent: string;
  limits: Limits;
}

export type Stream = "out" | "err" | "in" | "image";
export type Chunk = [stream: Stream, text: string];
export type Text = Chunk | [stream: Stream, text: string, classes: string];
export type Shown = Text | [stream: "erase", lines: number];

export type AtomKind = "number" | "fraction" | "string" | "constant" | "name" | "opaque";
export type Atom = [kind: AtomKind, text: string];
/** A number is that of a heap object. */
export type Value = Atom | number;

export interface Table {
  size: [rows: number, columns: number];
  corner: [row: number, column: number];
  part: [rows: number, columns: number];
  rows?: string[];
  columns?: string[];
}

export interface HeapObject {
  kind: "list" | "tuple" | "set" | "dict" | "object";
  type: string;
  items: Value[];
  more?: number;
  table?: Table;
}

export type Far = [number: number, start: number, entries: (string | number)[] | null];
export type Read =
  | [owner: number | string, key: number | string]
  | [owner: number | string, key: number | string, column: number];
export type Outcome = "taken" | "skipped" | "repeated" | "ended";

export interface Step {
  event: "start" | "line" | "call" | "return" | "yield" | "resume" | "exception" | "end";
  line: number;
  last?: number;
  pop?: number;
  push?: [frame: number, name: string, callerLine: number][];
  variables?: [frame: number, name: string, value: Value | null][];
  heap?: [number: number, object: HeapObject | null][];
  output?: Shown[];
  resized?: [number: number, dropped: number, length: number, more: number][];
  entries?: [number: number, position: number, value: Value][];
  far?: Far[];
  read?: Read[];
  test?: [text: string, outcome: Outcome];
  note?: string;
  marked_up?: (string | [markup: number, values: string[]])[];
  drawing?: string;
  value?: Value;
  raised?: string;
}

export interface Loop {
  line: number;
  frame: number;
  names: string[];
  start: number;
  rounds: number[];
  end: number;
}

export interface Index {
  of: string;
  axis: number;
  names: string[];
  range?: [low: string, high: string];
}

export interface Family {
  picture: "chain" | "tree";
  nodes: number[];
  links: string[];
  lists: string[];
  labels: string[];
  back?: string;
}

export interface Graph {
  object: number;
  nodes: string[];
  edges: [from: number, to: number][];
  directed: boolean;
  position?: number;
  marks: number[];
  values: number[];
}

export interface Pictures {
  cells: number[];
  strings: Record<string, string[]>;
  grids: number[];
  families: Family[];
  graphs: Graph[];
  calls: Record<string, string[]>;
  indexes: Record<string, Index[]>;
  rows: number;
  figures: number;
}

export interface Trace {
  steps: Step[];
  loops: Loop[];
  truncated: boolean;
  left_out?: [steps: number, precision: "about" | "at_least"];
  raised_at?: number;
  pictures?: Pictures;
  window: number;
}

export interface Hint {
  key: string;
  values: Record<string, string>;
}

/** `Error` in Python. */
export interface RunError {
  type: string;
  bases: string[];
  message: string;
  line: number;
  traceback: string;
  hint: Hint | null;
}

/** "abort" exists only in the browser: the reader stopped the run. */
export type Stop = "input" | "output" | "time" | "memory" | "crash" | "exit" | "abort";

export interface Position {
  line: number;
  loop?: { line: number; last: number; variables: [name: string, value: string][] };
}

export interface Result {
  output: Chunk[];
  error: RunError | null;
  stop: Stop | null;
  exit_code: number;
  unused_answers: number;
  trace?: Trace;
  position?: Position;
  question?: { is_secret: boolean; journal: string };
  note_error?: [note: number, cause: string];
  value?: unknown;
}

/** `Event` in Python. */
export type RunEvent =
  | { type: "output"; chunks: Shown[] }
  | { type: "progress"; position: Position; news?: { first: number; trace: Trace } }
  | { type: "trace" | "answered" }
  | { type: "result"; result: Result; first?: number };
