/** The output so far. Only its end is drawn at once; the rest follows when the reader pauses. */

import type { Chunk } from "../protocol.ts";
import { element } from "../shared/dom.ts";
import { t } from "./messages.ts";
import { Printed } from "./printed.ts";
import { scrollable } from "./scroll.ts";

const TAIL = { lines: 40, characters: 2500 };
const BLOCK_CHARACTERS = 8000;
const PAUSE_MS = 200;

export class OutputView {
  readonly #text = element("pre", { "data-empty": t("no_output") });
  #printed = new Printed();
  /** How many characters before the drawn end are still missing. */
  #missing = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(readonly element: HTMLElement) {
    scrollable(element, t("output")).replaceChildren(this.#text);
  }

  /** Shows the first `length` characters, and marks those from `fresh` on as just printed. */
  draw(printed: Printed, length = printed.text.length, fresh = length): void {
    const start = tailStart(printed.text, length);
    const split = Math.max(start, fresh);
    this.#text.replaceChildren(...printed.slice(start, split).flatMap(chunkNodes));
    if (split < length) {
      this.#text.append(element("mark", {}, ...printed.slice(split, length).flatMap(chunkNodes)));
    }
    this.#printed = printed;
    this.#missing = start;
    clearTimeout(this.#timer);
    if (start) this.#timer = setTimeout(() => this.complete(), PAUSE_MS);
  }

  place(): void {
    this.element.scrollTop = this.element.scrollHeight;
  }

  /** Adds what `draw` left out, in blocks that the browser lays out only when they are seen. */
  complete(): void {
    if (!this.#missing) return;
    const { text } = this.#printed;
    const blocks = document.createDocumentFragment();
    for (let start = 0; start < this.#missing; ) {
      const end = Math.min(
        text.indexOf("\n", start + BLOCK_CHARACTERS) + 1 || Infinity,
        this.#missing,
      );
      const lines = text.slice(start, end).split("\n").length - 1;
      const large = this.#missing > BLOCK_CHARACTERS;
      const attributes = large ? { class: "kz-block", style: `--kz-lines:${lines}` } : {};
      const nodes = this.#printed.slice(start, end).flatMap(chunkNodes);
      blocks.append(element("span", attributes, ...nodes));
      start = end;
    }
    this.#missing = 0;
    this.#text.prepend(blocks);
    this.place();
  }
}

export function chunkNodes([stream, text]: Chunk): HTMLElement[] {
  if (stream !== "image") return [element("span", { "data-stream": stream }, text)];
  return text.startsWith("data:image/") ? [element("img", { src: text, alt: t("figure") })] : [];
}

function tailStart(text: string, length: number): number {
  const earliest = Math.max(0, length - TAIL.characters);
  const lines = text.slice(earliest, length).split("\n");
  // Begin at the start of a line, unless one line fills the whole tail.
  if (earliest && lines.length > 2) lines.shift();
  return length - lines.slice(-TAIL.lines).join("\n").length;
}
