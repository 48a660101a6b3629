/** The output so far. `draw` costs the same however long it is, because it draws only the end. */

import type { Text } from "../protocol.ts";
import { element } from "../shared/dom.ts";
import { cleanFigure } from "./figures.ts";
import { t } from "./messages.ts";
import { patchChildren } from "./patch.ts";
import { Printed } from "./printed.ts";
import { scrollable } from "./scroll.ts";

const TAIL = { lines: 14, characters: 1500 };
const BLOCK_CHARACTERS = 8000;

export class OutputView {
  readonly #text = element("pre", { "data-empty": t("no_output") });
  #printed = new Printed();
  /** How many characters before the drawn end are still missing. */
  #missing = 0;

  constructor(readonly element: HTMLElement) {
    scrollable(element, t("output")).replaceChildren(this.#text);
  }

  /** `marksFresh` highlights the latest addition. */
  draw(printed: Printed, { marksFresh = false } = {}): void {
    const { length } = printed;
    const start = tailStart(printed);
    const split = marksFresh ? Math.max(start, printed.fresh) : length;
    const nodes = printed.slice(start, split).flatMap(chunkNodes);
    if (split < length) {
      nodes.push(element("mark", {}, ...printed.slice(split, length).flatMap(chunkNodes)));
    }
    patchChildren(this.#text, nodes);
    this.#printed = printed;
    this.#missing = start;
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

export function chunkNodes([stream, text, classes]: Text): HTMLElement[] {
  if (stream !== "image") {
    const content = classes ? element("span", { class: classes }, text) : text;
    return [element("span", { "data-stream": stream }, content)];
  }
  if (text.startsWith("<")) return [cleanFigure(text)];
  return text.startsWith("data:image/") ? [element("img", { src: text, alt: t("figure") })] : [];
}

function tailStart(printed: Printed): number {
  const { length } = printed;
  const earliest = Math.max(0, length - TAIL.characters);
  const lines = printed.textFrom(earliest).split("\n");
  // Begin at the start of a line, unless one line fills the whole tail.
  if (earliest && lines.length > 2) lines.shift();
  return length - lines.slice(-TAIL.lines).join("\n").length;
}
