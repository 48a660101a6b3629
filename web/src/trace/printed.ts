import type { Shown, Text } from "../protocol.ts";

interface Piece {
  before: Piece | undefined;
  chunk: Text;
  /** Where it starts in the whole text. */
  start: number;
}

/**
 * What the output shows at one moment, as a text that can be cut anywhere. An image counts as a
 * newline. It never changes, and shares its pieces with the moments before it.
 */
export class Printed {
  /** Where the latest addition begins. */
  fresh = 0;
  #last: Piece | undefined;
  #text: string | undefined;

  plus(chunks: Shown[]): Printed {
    const next = new Printed();
    next.#last = this.#last;
    next.fresh = this.length;
    for (const chunk of chunks) {
      if (chunk[0] === "erase") next.#erase(chunk[1]);
      else next.#last = { before: next.#last, chunk, start: next.length };
    }
    return next;
  }

  /** The chunks that lead from `earlier` to this. */
  since(earlier: Printed): Shown[] {
    if (this.text.startsWith(earlier.text)) return this.slice(earlier.length);
    return [["erase", earlier.length + 1], ...this.slice(0)];
  }

  get length(): number {
    return this.#last ? this.#last.start + textOf(this.#last.chunk).length : 0;
  }

  get text(): string {
    this.#text ??= this.textFrom(0);
    return this.#text;
  }

  textFrom(from: number): string {
    return this.slice(from).map(textOf).join("");
  }

  slice(from: number, to = this.length): Text[] {
    const chunks: Text[] = [];
    for (let piece = this.#last; piece && from < to; piece = piece.before) {
      if (piece.start >= to) continue;
      const chunk: Text = [...piece.chunk];
      const next = chunks.at(-1);
      if (chunk[0] !== "image") {
        chunk[1] = chunk[1].slice(Math.max(from - piece.start, 0), to - piece.start);
      }
      if (next && next[0] !== "image" && next[0] === chunk[0] && next[2] === chunk[2]) {
        next[1] = chunk[1] + next[1];
      } else chunks.push(chunk);
      if (piece.start <= from) break;
    }
    return chunks.reverse();
  }

  #erase(lines: number): void {
    for (let left = lines; this.#last; this.#last = this.#last.before) {
      const text = textOf(this.#last.chunk);
      let end = text.length;
      while (end && (text[end - 1] !== "\n" || --left)) end--;
      if (!end) continue;
      if (end < text.length) {
        const chunk: Text = [...this.#last.chunk];
        chunk[1] = text.slice(0, end);
        this.#last = { ...this.#last, chunk };
      }
      break;
    }
    this.fresh = Math.min(this.fresh, this.length);
  }
}

function textOf([stream, text]: Text): string {
  return stream === "image" ? "\n" : text;
}
