/** A cell's output: runs of text, with pictures and rich output between them. */

import type { Text } from "../protocol.ts";
import { element } from "../shared/dom.ts";
import { loadFailure } from "../shared/outdated.ts";
import { chunkNodes } from "../trace/output.ts";
import type { Printed } from "../trace/printed.ts";

/** More lines than these scroll inside the output. */
const MANY_LINES = 60;
/** While a program floods its output, only the end of it is drawn. */
const LIVE_CHARACTERS = 20_000;

export class CellOutput {
  #built: Node[] | undefined;
  /** The rich parts that are drawn, which a later drawing of the same run uses again. */
  #drawn: [source: string, node: HTMLElement][] = [];

  constructor(readonly element: HTMLElement) {}

  draw(printed: Printed, { isPartial = false } = {}): void {
    this.#built ??= [...this.element.childNodes];
    const earlier = this.#drawn;
    this.#drawn = [];
    const parts: HTMLElement[] = [];
    let text: HTMLElement | undefined;
    const start = isPartial ? Math.max(printed.length - LIVE_CHARACTERS, 0) : 0;
    for (const chunk of withUpdates(printed.slice(start))) {
      if (chunk[0] === "image") {
        const [source, node] = earlier[this.#drawn.length] ?? [];
        parts.push(node && source === chunk[1] ? node : this.#picture(chunk));
        this.#drawn.push([chunk[1], parts[parts.length - 1]]);
        text = undefined;
        continue;
      }
      if (!text) {
        text = element("pre", { tabindex: 0 });
        parts.push(element("div", { class: "kz-cell-output" }, text));
      }
      text.append(...chunkNodes(chunk));
    }
    this.element.replaceChildren(...parts);
    const isLong = printed.textFrom(start).split("\n", MANY_LINES + 1).length > MANY_LINES;
    this.element.toggleAttribute("data-long", isLong);
  }

  place(): void {
    if (!this.element.hasAttribute("data-long")) return;
    const text = this.element.querySelector(":scope > :last-child > pre");
    text?.scrollTo(0, text.scrollHeight);
  }

  /** Brings the built output back. */
  restore(): void {
    if (this.#built) this.element.replaceChildren(...this.#built);
    this.element.removeAttribute("data-long");
    this.#built = undefined;
  }

  #picture(chunk: Text): HTMLElement {
    const box = element("div", { class: "kz-cell-output" });
    if (!chunk[1].startsWith("<")) box.append(...chunkNodes(chunk));
    else this.#fill(box, chunk[1]);
    return box;
  }

  async #fill(box: HTMLElement, source: string): Promise<void> {
    try {
      const { richView } = await import("./rich.ts");
      box.replaceChildren(await richView(source));
    } catch {
      box.replaceChildren(loadFailure(() => this.#fill(box, source)));
    }
  }
}

/** A display with a number takes the place of the earlier one with that number. */
function withUpdates(chunks: Text[]): Iterable<Text> {
  const placed = new Map<string | number, Text>();
  chunks.forEach((chunk, index) => {
    const [number] = (chunk[0] === "image" && /^<!--\d+-->/.exec(chunk[1])) || [];
    placed.set(number ?? index, number ? ["image", chunk[1].slice(number.length)] : chunk);
  });
  return placed.values();
}
