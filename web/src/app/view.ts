import type { Idiomorph } from "idiomorph";
import { withMotion } from "./motion.ts";
import { type Field, isEnabled, type Request, shownValue, signature } from "./requests.ts";

const CONTROLS = "button, input, select, summary";

let idiomorph: typeof Idiomorph | undefined;

/** Call it beside each request to Python. Should it fail, a redraw replaces the whole view. */
export async function prepareRedraw(): Promise<void> {
  idiomorph ??= (await import("idiomorph").catch(() => undefined))?.Idiomorph;
}

/** An app's drawing. A redraw changes only what differs, and spares what the reader is doing. */
export class View {
  private readonly prefix = `kz-app-${Math.random().toString(36).slice(2)}`;
  /** Fields whose present value Python has not seen. */
  private readonly unsent = new Set<Node>();
  private html: string;

  constructor(readonly root: HTMLElement) {
    this.html = root.innerHTML;
    this.identify(root);
    root.addEventListener("input", (event) => this.unsent.add(event.target as Node));
  }

  /** Whether the control that made the request is still here, unchanged and enabled. */
  offers(request: Request): boolean {
    if (request.origin === "link") return true;
    if (request.origin === "input") return [...request.sent.keys()][0].isConnected;
    return [...this.root.querySelectorAll<HTMLElement>("[data-action]")].some(
      (control) => signature(control) === request.control && isEnabled(control),
    );
  }

  field(name: string): Field | undefined {
    return [...this.root.querySelectorAll<Field>("input, select")].find((f) => f.name === name);
  }

  /** The texts that the reader has typed and not sent, by their fields' names. */
  get typed(): Record<string, string> {
    const fields = [...this.root.querySelectorAll<Field>("[data-typed]")];
    const unsent = fields.filter((field) => this.unsent.has(field));
    return Object.fromEntries(unsent.map(({ name, value }) => [name, value]));
  }

  /** Shows a view that does not follow from this one, with `typed` in its fields. */
  replace(html: string, typed: Record<string, string>): void {
    const isAsBuilt = !idiomorph && html === this.html && !this.unsent.size;
    this.unsent.clear();
    this.html = html;
    if (!isAsBuilt) this.redraw();
    for (const field of this.root.querySelectorAll<Field>("[data-typed]")) {
      if (!Object.hasOwn(typed, field.name)) continue;
      field.value = typed[field.name];
      this.unsent.add(field);
    }
  }

  /** Marks the other buttons as waiting, for what they do may be about to change. */
  hold(pressed: string): void {
    for (const control of this.root.querySelectorAll<HTMLElement>("button[data-action]")) {
      if (signature(control) === pressed || !isEnabled(control)) continue;
      control.setAttribute("aria-disabled", "true");
      control.toggleAttribute("data-held", true);
    }
  }

  show(html: string, answered: Request): void {
    for (const [field, value] of answered.sent) {
      if (shownValue(field) === value) this.unsent.delete(field);
    }
    this.html = html;
    withMotion(this.root, () => this.redraw());
  }

  /** Goes back to the last good view. Typed text stays, to be corrected. */
  restore(failed: Request): void {
    if (failed.origin === "input") this.show(this.html, failed);
    else this.redraw();
  }

  private redraw(): void {
    const fresh = document.createElement("div");
    fresh.innerHTML = this.html;
    this.identify(fresh);
    const focused = this.root.querySelector(":focus");
    const position = [...this.root.querySelectorAll(CONTROLS)].indexOf(focused as Element);
    if (!idiomorph) this.root.replaceChildren(...fresh.childNodes);
    idiomorph?.morph(this.root, [...fresh.childNodes], {
      morphStyle: "innerHTML",
      restoreFocus: false,
      callbacks: {
        beforeNodeMorphed: (node) => !this.unsent.has(node),
        beforeAttributeUpdated: (name, node) => !(name === "open" && node.localName === "details"),
      },
    });
    for (const field of this.unsent) if (!field.isConnected) this.unsent.delete(field);
    if (focused && !this.root.querySelector(":focus")) this.refocus(focused, position);
  }

  private refocus(lost: Element, position: number): void {
    const controls = this.root.querySelectorAll<HTMLElement>(CONTROLS);
    const heir =
      document.getElementById(lost.id) ??
      this.root.querySelector<HTMLElement>("[data-focus]") ??
      controls[Math.max(0, Math.min(position, controls.length - 1))];
    heir?.focus();
  }

  /** Idiomorph matches by id, and ids must not clash with those of another app on the page. */
  private identify(root: HTMLElement): void {
    const counts = new Map<string, number>();
    for (const part of root.querySelectorAll<HTMLElement>("[data-key]")) {
      const key = (part.dataset.key as string).replace(/\W/g, (sign) => `-${sign.charCodeAt(0)}-`);
      counts.set(key, (counts.get(key) ?? 0) + 1);
      part.id = `${this.prefix}-${key}-${counts.get(key)}`;
    }
  }
}
