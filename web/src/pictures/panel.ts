/** One picture on the page: its name, the switch to text, and the drawing. */

import { element, svgElement } from "../shared/dom.ts";
import { cleanFigure } from "../trace/figures.ts";
import { t } from "./messages.ts";
import { ACTIVITY, fit, isInside, type Part, type Scene, type Size } from "./scene.ts";
import { redraw, round, type Shape, shape, write } from "./shape.ts";
import type { Subject } from "./subjects.ts";

const GLIDE = { duration: 320, easing: "cubic-bezier(0.3, 0, 0.2, 1)" };
const ARC = 16;

export class Panel {
  readonly element = element("div", { class: "kz-panel" });
  activity = ACTIVITY.none;
  readonly #title = element("span", { class: "kz-panel-name" });
  readonly #remark = element("span", { class: "kz-panel-remark" });
  readonly #switch = element("button", { type: "button", class: "kz-panel-switch" });
  readonly #body = element("div");
  readonly #ground = svgElement("g");
  readonly #placed = svgElement("g");
  readonly #svg = svgElement("svg", { role: "img" }, this.#ground, this.#placed);
  #shapes: [ground: Shape[], parts: Shape[]] = [[], []];
  #parts: Part[] = [];
  #figure = "";
  #glides: Animation[] = [];

  constructor({ kind }: Subject, toggle: () => void) {
    this.#body.dataset.picture = kind;
    this.element.dataset.kind = kind;
    if (kind !== "own") this.#body.append(this.#svg);
    this.#switch.addEventListener("click", toggle);
    this.element.append(
      element("div", { class: "kz-panel-head" }, this.#title, this.#remark, this.#switch),
    );
  }

  /** `isOn` is false where the reader has asked for text. */
  name(title: string, isOn: boolean): void {
    write(this.#title, title);
    write(this.#switch, t(isOn ? "as_text" : "as_picture"));
    set(this.#switch, "aria-label", `${this.#switch.textContent}: ${title}`);
    this.element.toggleAttribute("data-as-text", !isOn);
    if (isOn === Boolean(this.#body.parentNode)) return;
    if (isOn) this.element.append(this.#body);
    else this.#body.remove();
    this.activity = ACTIVITY.none;
    write(this.#remark, "");
  }

  showFigure(html: string, isNew: boolean, height: number): void {
    this.activity = isNew ? ACTIVITY.changed : ACTIVITY.none;
    set(this.#body, "style", `--kz-room:${Math.floor(height)}px`);
    if (html !== this.#figure) this.#body.replaceChildren(cleanFigure(html));
    this.#figure = html;
  }

  /** `zoom` is the size of the pane's type. `direction` is 1 or -1 after a single step, else 0. */
  show(scene: Scene, room: Size, zoom: number, direction: number): void {
    const view = fit(scene, room);
    const parts = scene.parts.filter((part) => isInside(part, view));
    const items = (all: Part[]) => all.filter(({ isItem }) => isItem).length;
    const leftOut = (scene.leftOut ?? 0) + items(scene.parts) - items(parts);
    const remark = [scene.remark, leftOut > 0 && t("left_out", { count: leftOut })].filter(Boolean);
    write(this.#remark, remark.join(" · "));
    set(this.#svg, "aria-label", `${this.#title.textContent}. ${scene.spoken}`);
    set(this.#svg, "viewBox", [view.x, view.y, view.width, view.height].map(round).join(" "));
    set(this.#svg, "width", String(Math.floor(view.width * view.scale * zoom)));
    set(this.#svg, "height", String(Math.floor(view.height * view.scale * zoom)));
    const isCropped = view.width < scene.width || view.height < scene.height;
    set(this.#svg, "class", isCropped ? "kz-cropped" : "");

    const placed = parts.map(({ x, y, shape: own }) =>
      shape("g", { transform: `translate(${round(x)} ${round(y)})` }, [own]),
    );
    for (const glide of this.#glides.splice(0)) glide.cancel();
    redraw(this.#ground, this.#shapes[0], scene.ground);
    redraw(this.#placed, this.#shapes[1], placed);
    if (direction) this.#glide(parts, direction);
    this.#shapes = [scene.ground, placed];
    this.#parts = parts;
    this.activity = scene.activity;
  }

  /** Both places are known, so nothing is measured. */
  #glide(parts: Part[], direction: number): void {
    const before = new Map(this.#parts.map((part) => [part.key, part]));
    let haveItemsMoved = false;
    for (const [index, part] of parts.entries()) {
      const source =
        direction > 0
          ? before.get(part.from ?? "")
          : this.#parts.find(({ from }) => from === part.key);
      const old = source ?? before.get(part.key);
      if (!old || (old.x === part.x && old.y === part.y)) continue;
      const [x, y] = [old.x - part.x, old.y - part.y];
      // Two values that change places pass above and below each other.
      const halfway = source ? [`translate(${x / 2}px, ${y / 2 + Math.sign(x) * ARC}px)`] : [];
      const transform = [`translate(${x}px, ${y}px)`, ...halfway, "none"];
      const moving = this.#placed.children[index].firstElementChild;
      if (moving) this.#glides.push(moving.animate({ transform }, GLIDE));
      haveItemsMoved ||= Boolean(part.isItem);
    }
    if (haveItemsMoved) this.#glides.push(this.#ground.animate({ opacity: [0, 0, 1] }, GLIDE));
  }
}

function set(target: Element, name: string, value: string): void {
  if (target.getAttribute(name) !== value) target.setAttribute(name, value);
}
