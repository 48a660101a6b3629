/** SVG as plain values. Comparing those is far cheaper than making elements at every step. */

import { type Attributes, svgElement } from "../shared/dom.ts";

export interface Shape {
  tag: keyof SVGElementTagNameMap;
  attributes: Attributes;
  content: Shape[] | string;
}

/** The width of a character of the pictures' monospaced type, in its usual and its small size. */
export const CHARACTER = 7.9;
export const SMALL_CHARACTER = 6.7;

export function shape(
  tag: Shape["tag"],
  attributes: Attributes,
  content: (Shape | false | undefined)[] | string = [],
): Shape {
  const kept = typeof content === "string" ? content : content.filter((child) => !!child);
  return { tag, attributes, content: kept };
}

export function text(content: string, x: number, y: number, style?: string): Shape {
  return shape("text", { x: round(x), y: round(y), class: style }, content);
}

export type Word = [content: string, middle: number];

/** Words on one line as a single element, each letter in its own place. Elements are costly. */
export function words(all: Word[], y: number, style?: string): Shape {
  const width = style ? SMALL_CHARACTER - 0.4 : CHARACTER;
  const places = all.flatMap(([content, middle]) => {
    const { length } = [...content];
    return Array.from({ length: length + 1 }, (_, n) =>
      round(middle + (n - (length - 1) / 2) * width),
    );
  });
  const line = all.map(([content]) => content).join(" ");
  return shape("text", { x: places.join(" ") || "0", y: round(y), class: style }, line);
}

/** A rectangle around the origin. */
export function box(width: number, height: number, radius = 0): Shape {
  return shape("rect", { x: -width / 2, y: -height / 2, width, height, rx: radius });
}

/** Writes path data with short numbers: `` path`M${x} ${y}h10` ``. */
export function path(signs: TemplateStringsArray, ...numbers: number[]): string {
  return signs.reduce((data, sign, index) => `${data}${round(numbers[index - 1])}${sign}`);
}

export function round(number: number): number {
  return Math.round(number * 10) / 10;
}

export function cut(content: string, most: number): string {
  return content.length > most ? `${[...content].slice(0, most - 1).join("")}…` : content;
}

/** Makes the children of `parent`, which show `before`, show `after`. */
export function redraw(parent: Element, before: Shape[], after: Shape[]): void {
  let child = parent.firstElementChild;
  for (const [index, wanted] of after.entries()) {
    const next = child?.nextElementSibling ?? null;
    if (!child) parent.append(make(wanted));
    else if (!update(child, before[index], wanted)) child.replaceWith(make(wanted));
    child = next;
  }
  for (let extra = before.length - after.length; extra > 0; extra--) parent.lastChild?.remove();
}

function make({ tag, attributes, content }: Shape): SVGElement {
  const children = typeof content === "string" ? [content] : content.map(make);
  return svgElement(tag, attributes, ...children);
}

function update(made: Element, before: Shape, after: Shape): boolean {
  if (before.tag !== after.tag || typeof before.content !== typeof after.content) return false;
  for (const name in before.attributes) if (!(name in after.attributes)) return false;
  // From an attribute that comes or goes, all are set anew: their order must not depend on history.
  let isReordered = false;
  for (const name in after.attributes) {
    const [old, value] = [written(before.attributes[name]), written(after.attributes[name])];
    isReordered ||= (old === undefined) !== (value === undefined);
    if (isReordered && old !== undefined) made.removeAttribute(name);
    if (value !== undefined && (isReordered || old !== value)) made.setAttribute(name, value);
  }
  if (typeof after.content !== "string") redraw(made, before.content as Shape[], after.content);
  else if (after.content !== before.content) write(made, after.content);
  return true;
}

function written(value: Attributes[string]): string | undefined {
  if (value === true) return "";
  return value === false || value == null ? undefined : String(value);
}

/** Keeps the text node, since a new one makes the browser match its styles again. */
export function write(target: Element, content: string): void {
  if (!target.firstChild) target.append(content);
  else if (target.firstChild.nodeValue !== content) target.firstChild.nodeValue = content;
}
