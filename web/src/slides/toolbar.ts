/** The strip below the slides. */

import { button } from "../shared/button.ts";
import { element } from "../shared/dom.ts";
import type { IconName } from "../shared/icons.ts";
import { hashOf, START } from "./address.ts";
import type { Lecture } from "./chapter.ts";
import type { Command } from "./keys.ts";
import { t } from "./messages.ts";
import type { Slide } from "./slide.ts";

export class Toolbar {
  readonly element = element("div", { class: "kz-deck-bar" });
  readonly onward = element("a", { class: "kz-onward", hidden: true });
  readonly #message = element("span", { role: "status" });
  readonly #spoken = element("span", { class: "kz-unseen", role: "status" });
  readonly #counter = element("a", { "data-part": "slide-number" });

  constructor(title: string, obey: (command: Command | "leave") => void) {
    const control = (label: string, command: Command | "leave", icon: IconName, keys: string) =>
      button(label, () => obey(command), { icon, keys, look: "icon" });
    this.#message.textContent = title;
    this.element.append(
      this.#message,
      this.#spoken,
      this.onward,
      control(t("previous"), "back", "back", "←"),
      this.#counter,
      control(t("next"), "forward", "forward", "→"),
      control(t("overview"), "overview", "overview", "O"),
      control(t("notes"), "notes", "speaker", "S"),
      // An iPhone gives the whole screen to videos only.
      document.fullscreenEnabled ? control(t("full_screen"), "full_screen", "expand", "F") : "",
      control(t("leave"), "leave", "close", "Esc"),
    );
    // A click leaves the focus on the slide, so that the space bar still means "next".
    this.element.addEventListener("mousedown", (event) => event.preventDefault());
    // The address bar has this link already; following it would only reload the page.
    this.#counter.addEventListener("click", (event) => {
      event.preventDefault();
      event.stopPropagation();
    });
  }

  draw(slides: Slide[], index: number, next: Lecture | undefined): void {
    const place = { slide: index + 1, slides: slides.length };
    this.#counter.textContent = `${place.slide} / ${place.slides}`;
    this.#counter.href = hashOf(slides[index].address);
    this.#counter.title = t("link", place);
    this.#spoken.textContent = `${this.#counter.textContent}. ${slides[index].title.textContent}`;
    this.onward.hidden = !next || place.slide < place.slides;
    if (!next) return;
    this.onward.href = next.url + hashOf(START);
    this.onward.textContent = t("next_page", { title: next.title });
  }

  say(message: string): void {
    this.#message.textContent = message;
  }
}
