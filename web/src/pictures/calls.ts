/** The calls of a recursion so far, as a tree, with their arguments and what they returned. */

import type { Frame, Timeline } from "../trace/timeline.ts";
import { t } from "./messages.ts";
import { type Moment, unquoted } from "./moment.ts";
import * as scene from "./scene.ts";
import { cut, type Shape, SMALL_CHARACTER, text } from "./shape.ts";
import { tidy } from "./tidy.ts";

const LONGEST = { argument: 14, arguments: 24, result: 14 };
const MOST_CALLS = 70; // of a tree that is laid out whole
const MOST_SIBLINGS = 3;
const MARGIN = 5;

interface Call {
  frame: Frame;
  start: number;
  /** Its last step. */
  end: number;
  parent?: Call;
  children: Call[];
  /** With all the calls below it. */
  size: number;
  words?: { arguments: string; result: string };
}

const callsOf = scene.cached((timeline: Timeline, recursive: Record<string, string[]>) => {
  const roots: Call[] = [];
  /** The innermost recursive call that each frame is, or is inside. */
  const within = new Map<Frame | undefined, Call | undefined>();
  const all: Call[] = [];
  for (const [step, { event }] of timeline.steps.entries()) {
    const frame = timeline.frameAt(step);
    if (frame && !within.has(frame)) {
      const parent = within.get(frame.caller);
      const isOwn = event === "call" && Object.hasOwn(recursive, frame.name);
      const call = isOwn
        ? { frame, start: step, end: step, parent, children: [], size: 1 }
        : parent;
      within.set(frame, call);
      if (isOwn && call) {
        (parent?.children ?? roots).push(call);
        all.push(call);
      }
    }
    const running = within.get(frame);
    if (running) running.end = step;
  }
  for (const { parent, size, end } of all.reverse()) {
    if (!parent) continue;
    parent.size += size;
    parent.end = Math.max(parent.end, end);
  }
  return { roots, within };
});

/** The outermost call that began last. */
export function recursionAt({ timeline, plan, step }: Moment): Call | undefined {
  return callsOf(timeline, plan.calls).roots.findLast(({ start }) => start <= step);
}

function wordsOf(moment: Moment, call: Call): { arguments: string; result: string } {
  if (call.words) return call.words;
  const { frame, start, end } = call;
  const given = moment.plan.calls[frame.name].map((name) => {
    const value = frame.variables.get(name)?.at(start);
    return cut(unquoted(moment.text(value, start)).replaceAll(", ", ","), LONGEST.argument);
  });
  const { event, value, raised } = moment.timeline.steps[end];
  const returned = event === "return" ? moment.text(value, end).replaceAll(", ", ",") : "";
  const result = raised ? "✕" : returned && `→ ${cut(returned, LONGEST.result)}`;
  call.words = {
    arguments: cut(given.join(", "), LONGEST.arguments),
    result: returned === "None" ? "" : result,
  };
  return call.words;
}

interface Style {
  hasNames: boolean;
  /** A call that makes one call at most has its result beside it, and not below. */
  isLine: boolean;
}

function linesOf(moment: Moment, call: Call, { hasNames, isLine }: Style): string[] {
  const { arguments: given, result } = wordsOf(moment, call);
  const name = call.frame.name.replace(/.*\./, "");
  const label = hasNames || !given ? `${name}(${given})` : given;
  return isLine ? [`${label} ${result}`.trim()] : [label, result];
}

function widthOf(moment: Moment, call: Call, style: Style): number {
  const longest = Math.max(...linesOf(moment, call, style).map((line) => line.length));
  return Math.ceil(longest * SMALL_CHARACTER + 8);
}

function layOut(moment: Moment, root: Call, childrenOf: (call: Call) => Call[], room: scene.Size) {
  const calls = [root];
  for (const call of calls) calls.push(...childrenOf(call));
  const hasResults = calls.some((call) => wordsOf(moment, call).result);
  const isLine = !hasResults || calls.every(({ children }) => children.length <= 1);
  const isMixed = calls.some(({ frame }) => frame.name !== root.frame.name);
  const attempt = (hasNames: boolean) => {
    const style = { hasNames, isLine };
    return {
      style,
      ...tidy([root], childrenOf, (call) => (call ? widthOf(moment, call, style) + 5 : 0)),
    };
  };
  const named = attempt(true);
  return isMixed || named.width * 0.9 <= room.width ? named : attempt(false);
}

const wholeLayouts = new WeakMap<Call, { width: number; layout: ReturnType<typeof layOut> }>();

/** The whole tree if it can be read, so that each call keeps its place; else the running call's kin. */
function layoutFor(moment: Moment, root: Call, running: Call, room: scene.Size) {
  if (root.size <= MOST_CALLS) {
    if (wholeLayouts.get(root)?.width !== room.width) {
      const layout = layOut(moment, root, ({ children }) => children, room);
      wholeLayouts.set(root, { width: room.width, layout });
    }
    const whole = wholeLayouts.get(root)?.layout;
    if (whole && whole.width * scene.SMALLEST <= room.width * 1.4) return whole;
  }
  const path = [running];
  const depth = Math.max(2, Math.floor(room.height / 40) - 1);
  for (let call = running.parent; call && path.length < depth; call = call.parent)
    path.unshift(call);
  const childrenOf = (call: Call) =>
    path.includes(call)
      ? call.children.filter(({ start }) => start <= moment.step).slice(-MOST_SIBLINGS)
      : [];
  return layOut(moment, path[0], childrenOf, room);
}

/** How many calls of this tree have begun. */
function begun(root: Call, step: number): number {
  let count = 0;
  for (let call: Call | undefined = root; call; ) {
    const started: Call[] = call.children.filter(({ start }) => start <= step);
    call = started.pop();
    count += started.reduce((sum, { size }) => sum + size, 1);
  }
  return count;
}

export function drawCalls(moment: Moment, root: Call, room: scene.Size): scene.Scene {
  const { timeline, step } = moment;
  const running = callsOf(timeline, moment.plan.calls).within.get(timeline.frameAt(step));
  const layout = layoutFor(moment, root, running ?? root, room);
  const height = layout.style.isLine ? 19 : 29;
  const least = height + 9;
  const spare = (room.height - height - 2 * MARGIN) / Math.max(1, layout.height - 1);
  const level = Math.max(least, Math.min(least + 12, spare));
  const placeOf = (call: Call | undefined) => {
    const place = call && layout.places.get(call);
    return place && { x: MARGIN + place.x, y: MARGIN + height / 2 + place.y * level };
  };
  const ground: Shape[] = [];
  const parts: scene.Part[] = [];
  const spoken: string[] = [];
  let isBusy = false;
  for (const call of [...layout.places.keys()].sort((a, b) => a.start - b.start)) {
    const [at, above] = [placeOf(call), placeOf(call.parent)];
    if (!at || call.start > step) continue;
    const isDone = call.end <= step && call.end > call.start;
    const { arguments: given, result } = wordsOf(moment, call);
    const lines = linesOf(moment, call, layout.style);
    const pending = layout.style.isLine
      ? [lines[0].slice(0, lines[0].length - result.length).trim()]
      : [lines[0]];
    const content = (isDone ? lines : pending).map((line, index) =>
      text(
        line,
        0,
        layout.style.isLine || !isDone ? 0 : index * 12 - 6,
        index ? "kz-result" : undefined,
      ),
    );
    const changed = call.start === step || (isDone && call.end === step);
    const state = call === running ? "running" : isDone ? "done" : "waiting";
    const size = { width: widthOf(moment, call, layout.style), height };
    const shape = scene.marked({ changed }, size, 5, content, `kz-call kz-${state}`);
    parts.push({ key: `${call.start}`, ...at, shape, isItem: true });
    if (above) {
      const d = scene.line(
        { x: above.x, y: above.y + height / 2 },
        { x: at.x, y: at.y - height / 2 },
      );
      ground.push(scene.edge(d, {}, state === "done" ? "" : "kz-on-path"));
    }
    spoken.push(`${call.frame.name}(${given}) ${isDone ? result || t("done") : t(state)}`);
    isBusy ||= changed;
  }
  return {
    width: layout.width + 2 * MARGIN,
    height: height + 2 * MARGIN + (layout.height - 1) * level,
    ground,
    parts,
    focus: placeOf(running ?? root),
    activity: isBusy ? scene.ACTIVITY.changed : scene.ACTIVITY.none,
    spoken: spoken.join("; "),
    leftOut: begun(root, step) - parts.length,
  };
}
