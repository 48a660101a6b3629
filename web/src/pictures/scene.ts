/** What every picture is made of, and how it is fitted into its room. */

import { box, path, round, type Shape, SMALL_CHARACTER, shape, text } from "./shape.ts";

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export interface Marks {
  read?: boolean;
  changed?: boolean;
}

/** Something with a place of its own. It glides when a step moves it. */
export interface Part extends Point {
  key: string;
  shape: Shape;
  /** The part whose value it has just taken, as in a swap. */
  from?: string;
  /** Counted where it does not fit. */
  isItem?: boolean;
}

export interface Scene extends Size {
  /** Lines and labels under the parts. */
  ground: Shape[];
  parts: Part[];
  /** Where the work is, which stays in view. */
  focus?: Point;
  /** Whether the step read, changed or moved anything here. */
  activity: number;
  /** The picture in words, for a screen reader. */
  spoken: string;
  /** Beside the name: a legend, or what is left out. */
  remark?: string;
  leftOut?: number;
}

export const ACTIVITY = { none: 0, read: 1, moved: 2, changed: 3 };
export const SMALLEST = 0.74;
const LARGEST = 1.3;
export const POINTER_LINE = 13;

export function activityOf(all: Marks[], hasMoved: boolean): number {
  if (all.some(({ changed }) => changed)) return ACTIVITY.changed;
  if (hasMoved) return ACTIVITY.moved;
  return all.some(({ read }) => read) ? ACTIVITY.read : ACTIVITY.none;
}

/** A cell or a node. Read is a dashed outline; changed is a solid one, with a dot. */
export function marked(
  { read, changed }: Marks,
  { width, height }: Size,
  radius: number,
  content: (Shape | false | undefined)[],
  style = "",
): Shape {
  const inset = radius * 0.3;
  const corner = { cx: round(width / 2 - inset), cy: round(inset - height / 2), r: 3 };
  return shape(
    "g",
    { class: `kz-item ${style}`.trim(), "data-read": !!read, "data-changed": !!changed },
    [box(width, height, radius), changed && shape("circle", corner), ...content],
  );
}

export function pointerWidth(name: string): number {
  return name.length * SMALL_CHARACTER + 4;
}

const TIPS = { up: "l-4 6h8z", down: "l-4 -6h8z", left: "l6 -4v8z", right: "l-6 -4v8z" };

/** A name with an arrowhead whose tip is at the origin. `lane` counts names nearer to the tip. */
export function pointer(name: string, faces: keyof typeof TIPS, lane = 0, shift = 0): Shape {
  const away = lane * POINTER_LINE;
  const side = 7 + pointerWidth(name) / 2;
  const [x, y] = {
    up: [shift, 12 + away],
    down: [shift, -13 - away],
    left: [side, -away],
    right: [-side, -away],
  }[faces];
  return shape("g", { "data-pointer": name }, [
    shape("path", { d: `M0 0${TIPS[faces]}` }),
    text(name, x, y),
  ]);
}

/** A line from `start` that bends towards `bend`, if given, and may end in an arrowhead. */
export function line(start: Point, end: Point, bend?: Point, hasHead = false): string {
  const stroke = bend
    ? path`M${start.x} ${start.y}Q${bend.x} ${bend.y} ${end.x} ${end.y}`
    : path`M${start.x} ${start.y}L${end.x} ${end.y}`;
  if (!hasHead) return stroke;
  const angle = Math.atan2(end.y - (bend ?? start).y, end.x - (bend ?? start).x);
  const [one, other] = [angle + 0.45, angle - 0.45].map((turn) => ({
    x: end.x - 7 * Math.cos(turn),
    y: end.y - 7 * Math.sin(turn),
  }));
  return stroke + path`M${one.x} ${one.y}L${end.x} ${end.y}L${other.x} ${other.y}`;
}

export function edge(d: string, { read, changed }: Marks, style = ""): Shape {
  const marks = { "data-read": !!read, "data-changed": !!changed };
  return shape("path", { class: `kz-edge ${style}`.trim(), d, ...marks });
}

/** From a round node to itself. */
export function loop({ x, y }: Point, radius: number): string {
  const [end, bend] = [
    { x: x + 6, y: y - radius },
    { x: x + 22, y: y - radius - 22 },
  ];
  return line({ x: x + radius, y: y - 5 }, end, { x: bend.x + radius / 2, y: bend.y }, true);
}

/** Where a line from the middle of a pill of this size towards `other` leaves it. */
export function rim(middle: Point, other: Point, { width, height }: Size): Point {
  const [dx, dy] = [other.x - middle.x, other.y - middle.y];
  const share = 1 / (Math.hypot(dx / (width / 2 + 1), dy / (height / 2 + 1)) || 1);
  return { x: middle.x + dx * share, y: middle.y + dy * share };
}

export interface Viewport extends Point, Size {
  scale: number;
}

/** Shrinks a scene while it stays legible. Past that, shows the part around its focus. */
export function fit(scene: Scene, room: Size): Viewport {
  const whole = Math.min(room.width / scene.width, room.height / scene.height, LARGEST);
  // Where most is left out anyway, small print would gain little.
  const scale = whole < 0.45 ? 0.9 : Math.max(whole, SMALLEST);
  const span = (size: number, most: number, focus: number) => {
    if (size <= most + 0.5) return [0, size];
    // In strides, so that most steps leave the view where it is.
    const stride = most / 3;
    const start = Math.round((focus - most / 2) / stride) * stride;
    return [Math.max(0, Math.min(start, size - most)), most];
  };
  const [x, width] = span(scene.width, room.width / scale, scene.focus?.x ?? 0);
  const [y, height] = span(scene.height, room.height / scale, scene.focus?.y ?? 0);
  return { x, y, width, height, scale };
}

export function isInside({ x, y }: Point, view: Viewport): boolean {
  return x >= view.x && x <= view.x + view.width && y >= view.y && y <= view.y + view.height;
}

/** Remembers what `work` gives for each key, for as long as `owner` is in use. */
export function cached<Owner extends object, Key, Result>(
  work: (owner: Owner, key: Key) => Result,
): (owner: Owner, key: Key) => Result {
  const owners = new WeakMap<Owner, Map<Key, Result>>();
  return (owner, key) => {
    const results = owners.get(owner) ?? new Map<Key, Result>();
    owners.set(owner, results);
    if (!results.has(key)) results.set(key, work(owner, key));
    return results.get(key) as Result;
  };
}
