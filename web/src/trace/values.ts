/** Writes values as Python would, marking the entries that a step changed. */

import type { HeapObject, Table, Value } from "../protocol.ts";
import { element } from "../shared/dom.ts";
import { t } from "./messages.ts";
import type { Timeline } from "./timeline.ts";

const BRACKETS = { list: "[]", tuple: "()", set: "{}", dict: "{}", object: "()" };
const DEEPEST = 8;
const LONGEST_LABEL = 20;
const MOST_MARKS = 24;

export function sameValue(one: Value | null | undefined, other: Value | null | undefined): boolean {
  if (!Array.isArray(one) || !Array.isArray(other)) return one === other;
  return one[0] === other[0] && one[1] === other[1];
}

/** By a field's name, a key's text or a position. */
export function fieldOf(object: HeapObject | null, name: string): Value | null {
  if (!object) return null;
  if (object.kind !== "object" && object.kind !== "dict") return object.items[Number(name)] ?? null;
  for (let index = 0; index < object.items.length; index += 2) {
    const key = object.items[index];
    if (typeof key !== "number" && key[1] === name) return object.items[index + 1];
  }
  return null;
}

/** Writes one value. Text is gathered into as few nodes as possible, which keeps seeking fast. */
export class ValueWriter {
  /** Whether anything written differs from the step before. */
  changed = false;
  #text = "";
  #marks = 0;
  #made: HTMLElement | undefined;
  #isPlain = false;

  /** `shared` gives the label of each object that is drawn apart; `room` is in characters. */
  constructor(
    private readonly timeline: Timeline,
    private readonly step: number,
    private room: number,
    private readonly shared: ReadonlyMap<number, number> = new Map(),
    private readonly pictured: ReadonlySet<number> = new Set(),
  ) {}

  /** Whether a picture shows the value and bears its name. */
  isPictured(value: Value): boolean {
    return (
      typeof value === "number" && this.pictured.has(value) && !this.timeline.families.has(value)
    );
  }

  get #target(): HTMLElement {
    this.#made ??= element("span", { class: "kz-value" });
    return this.#made;
  }

  /** With no marks, and so with no elements. For a writer that was given no shared objects. */
  text(value: Value): string {
    this.#isPlain = true;
    this.#value(value, 0);
    return this.#text;
  }

  value(value: Value): HTMLElement {
    if (typeof value !== "number") this.#target.dataset.kind = value[0];
    this.#value(value, 0);
    return this.#flush();
  }

  /** The contents of a shared object, for its own box. */
  contents(number: number): HTMLElement {
    this.#object(number, 0);
    return this.#flush();
  }

  /** What a node of a chain or a tree goes by: its first field that is no link. */
  label(node: number): string {
    const { timeline, step } = this;
    const object = timeline.objectAt(node, step);
    const fields = timeline.families.get(node)?.labels.map((name) => fieldOf(object, name));
    const label = fields?.find(
      (field) => field !== null && !timeline.families.has(field as number),
    );
    return label == null ? "" : new ValueWriter(timeline, step, LONGEST_LABEL).text(label);
  }

  /** `Node(5)` for a node, and the type for anything else. */
  #briefly(number: number): string {
    const object = this.timeline.objectAt(number, this.step);
    if (!object || !this.timeline.families.has(number)) return object?.type ?? "…";
    const [open, close] = brackets(object);
    const label = this.label(number);
    return `${open}${label}${object.kind === "object" && label ? "" : "…"}${close}`;
  }

  #value(value: Value, depth: number): void {
    if (typeof value !== "number") {
      const fits = depth > 0 || value[1].length <= this.room;
      this.#write(fits ? value[1] : `${value[1].slice(0, this.room)}…`);
    } else if (this.pictured.has(value)) {
      const { timeline, step } = this;
      const isOld = timeline.objectAt(value, step - 1) !== null;
      this.changed ||= !depth && isOld && timeline.lastChangeOf(value, step) === step;
      this.#flush().append(element("span", { class: "kz-pictured" }, this.#briefly(value)));
    } else if (this.#isPlain && this.timeline.families.has(value)) {
      this.#write(this.#briefly(value));
    } else if (this.shared.has(value)) {
      this.room -= 20;
      this.#flush().append(reference(this.shared.get(value) ?? 0));
    } else this.#object(value, depth);
  }

  #object(number: number, depth: number): void {
    const object = this.timeline.objectAt(number, this.step);
    if (!object || depth > DEEPEST) {
      this.#write("…");
      return;
    }
    const before = (!this.#isPlain && this.timeline.objectAt(number, this.step - 1)) || object;
    this.changed ||= before !== object;
    if (object.table) {
      this.#table(object, object.table, before, depth);
      return;
    }
    const [open, close] = brackets(object);
    const width = object.kind === "dict" || object.kind === "object" ? 2 : 1;
    const stacked = depth === 0 && object.items.length > width && this.#holdsObjects(object);
    let index = 0;
    this.#write(open);
    for (; index < object.items.length && this.room > 0; index += width) {
      if (index) this.#write(stacked ? `,\n${" ".repeat(Math.min(open.length, 2))}` : ", ");
      const entry = object.items.slice(index, index + width);
      const write = () => this.#entry(object, entry, depth + 1);
      if (before !== object && isNew(entry, index, before)) this.#mark(write);
      else write();
    }
    const left = (object.items.length - index) / width + (object.more ?? 0);
    if (left) this.#write(`${index ? ", " : ""}${t("more", { count: left })}`);
    else if (object.kind === "tuple" && index === 1) this.#write(",");
    this.#write(close);
  }

  /** A 2-D array or a DataFrame, row by row. */
  #table({ type, items }: HeapObject, table: Table, before: HeapObject, depth: number): void {
    const [height, width] = table.part;
    const isSamePart = String(before.table?.corner) === String(table.corner);
    const rowBreak = depth || this.#isPlain ? ", " : "\n  ";
    const [left, right] = [table.corner[1] > 0, table.corner[1] + width < table.size[1]];
    this.#write(
      `${type}(${table.size.join(" × ")}${table.columns ? `: ${table.columns.join(", ")}` : ""}`,
    );
    let row = 0;
    for (; row < height && this.room > 0; row++) {
      const label = table.rows?.[row] ?? (height < table.size[0] && table.corner[0] + row);
      this.#write(`${rowBreak}${label === false ? "" : `${label}: `}[${left ? "…, " : ""}`);
      for (let index = row * width; index < (row + 1) * width; index++) {
        if (index % width) this.#write(", ");
        const write = () => this.#value(items[index], depth + 1);
        if (isSamePart && !sameValue(items[index], before.items[index])) this.#mark(write);
        else write();
      }
      this.#write(right ? ", …]" : "]");
    }
    this.#write(
      row < table.size[0] ? `${rowBreak}${t("more", { count: table.size[0] - row })})` : ")",
    );
  }

  #entry(object: HeapObject, [first, second]: Value[], depth: number): void {
    this.#value(first, depth);
    if (second === undefined) return;
    this.#write(object.kind === "dict" ? ": " : "=");
    this.#value(second, depth);
  }

  /** A table or a list of records reads best with one entry on each line. */
  #holdsObjects(object: HeapObject): boolean {
    return object.items.some(
      (item) =>
        typeof item === "number" &&
        (this.shared.has(item) || (this.timeline.objectAt(item, this.step)?.items.length ?? 0) > 2),
    );
  }

  #mark(write: () => void): void {
    const outer = this.#flush();
    if (this.#marks++ < MOST_MARKS) this.#made = outer.appendChild(element("mark"));
    write();
    this.#flush();
    this.#made = outer;
  }

  #write(text: string): void {
    this.#text += text;
    this.room -= text.length;
  }

  #flush(): HTMLElement {
    if (this.#text) this.#target.append(this.#text);
    this.#text = "";
    return this.#target;
  }
}

function reference(label: number): HTMLElement {
  const name = t("shared", { number: label });
  const attributes = { class: "kz-badge", "data-to": label, role: "img", "aria-label": name };
  return element("span", attributes, String(label));
}

function brackets({ kind, type, items, more }: HeapObject): [string, string] {
  const [open, close] = BRACKETS[kind];
  if (kind === "object" || (kind === "set" && !items.length && !more)) return [`${type}(`, ")"];
  if (type === kind) return [open, close];
  return kind === "tuple" ? [`${type}(`, ")"] : [`${type}(${open}`, `${close})`];
}

function isNew(entry: Value[], index: number, before: HeapObject): boolean {
  const matches = (at: number) => entry.every((item, n) => sameValue(item, before.items[at + n]));
  if (before.kind === "list" || before.kind === "tuple") return !matches(index);
  return !before.items.some((_, at) => at % entry.length === 0 && matches(at));
}
