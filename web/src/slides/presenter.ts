/** The speaker's own window: notes, this slide, the one that comes next and a clock. */

import { button } from "../shared/button.ts";
import { element } from "../shared/dom.ts";
import { type Command, commandOf } from "./keys.ts";
import { t } from "./messages.ts";
import type { Slide } from "./slide.ts";

export class Presenter {
  #window: Window | null = null;
  #started = 0;
  #shown: Slide | undefined;
  readonly #title = element("h1");
  readonly #notes = element("div", { "data-part": "notes" });
  readonly #current = element("div", { class: "kz-current", inert: true });
  readonly #preview = element("div", { class: "kz-preview", inert: true });

  constructor(private readonly obey: (command: Command) => void) {
    addEventListener("pagehide", () => this.close());
  }

  /** False if the browser refuses another window. */
  open(): boolean {
    if (this.#window?.closed === false) this.#window.focus();
    else {
      this.#window = open("", "_blank", "popup,width=1100,height=640");
      if (this.#window) this.#furnish(this.#window);
    }
    return Boolean(this.#window);
  }

  close(): void {
    this.#window?.close();
  }

  draw(slides: Slide[], index: number): void {
    if (this.#window?.closed !== false) return;
    const page = this.#window.document;
    const [slide, coming] = slides.slice(index);
    this.#title.textContent = `${index + 1} / ${slides.length} · ${slide.title.textContent}`;
    const notes = slide.notes.map((note) => page.importNode(note, true));
    for (const note of notes) note.hidden = false;
    page.querySelector("base")?.setAttribute("href", location.href);
    this.#notes.replaceChildren(...(notes.length ? notes : [t("no_notes")]));
    this.#current.replaceChildren(page.importNode(slide.element, true));
    this.#preview.replaceChildren(coming ? page.importNode(coming.element, true) : t("last"));
    const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
    const { clientWidth, clientHeight } = slide.element;
    page.body.style.setProperty("--kz-slide-width", `${clientWidth / rem}rem`);
    page.body.style.setProperty("--kz-slide-height", `${clientHeight / rem}rem`);
    this.#shown = slide;
    this.#scrollCopy();
  }

  /** A copy starts at its top, where a trace's current line would be out of sight. */
  #scrollCopy(): void {
    const copies = this.#current.querySelectorAll(".kz-slide *");
    for (const [index, part] of this.#shown?.element.querySelectorAll("*").entries() ?? []) {
      const copy = copies[index];
      if (copy && part.scrollTop) {
        copy.scrollTop = (part.scrollTop / part.scrollHeight) * copy.scrollHeight;
      }
    }
  }

  #furnish(window: Window): void {
    const page = window.document;
    page.documentElement.lang = document.documentElement.lang;
    page.documentElement.toggleAttribute("data-scripted");
    page.title = t("notes");
    for (const { href } of document.styleSheets) {
      if (href) page.head.append(element("link", { rel: "stylesheet", href }));
    }
    page.head.addEventListener("load", () => this.#scrollCopy(), true);
    page.head.append(element("base", { target: "_blank" })); // or a link would replace this window
    Object.assign(page.body.dataset, document.body.dataset);
    page.body.dir = document.body.dir;
    const clock = button("0:00", () => {
      this.#started = Date.now();
    });
    clock.title = t("restart_clock");
    this.#started ||= Date.now();
    window.setInterval(() => {
      const seconds = Math.floor((Date.now() - this.#started) / 1000);
      clock.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    }, 500);
    const controls = element(
      "p",
      {},
      button(t("previous"), () => this.obey("back"), { icon: "back" }),
      button(t("next"), () => this.obey("forward"), { icon: "forward", look: "primary" }),
      clock,
    );
    const caption = element("p", { class: "kz-caption" }, t("coming"));
    const side = element("div", {}, controls, caption, this.#preview);
    const main = element("div", {}, this.#title, this.#current, this.#notes);
    page.body.replaceChildren(element("main", { class: "kz-presenter md-typeset" }, main, side));
    window.addEventListener("keydown", (event) => {
      const command = commandOf(event);
      if (!command || command === "escape" || command === "full_screen") return;
      event.preventDefault();
      this.obey(command);
    });
  }
}
