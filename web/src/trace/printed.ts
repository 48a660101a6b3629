import type { Chunk, Stream } from "../protocol.ts";

interface Stretch {
  stream: Stream;
  start: number;
  end: number;
  image?: string;
}

/** A program's output as one text, which can be cut anywhere. An image counts as one character. */
export class Printed {
  text = "";
  readonly #stretches: Stretch[] = [];

  constructor(chunks: Chunk[] = []) {
    this.add(chunks);
  }

  add(chunks: Chunk[]): void {
    for (const [stream, text] of chunks) {
      const start = this.text.length;
      this.text += stream === "image" ? "\n" : text;
      const end = this.text.length;
      const last = this.#stretches.at(-1);
      if (stream === "image") this.#stretches.push({ stream, start, end, image: text });
      else if (last?.stream === stream) last.end = end;
      else this.#stretches.push({ stream, start, end });
    }
  }

  slice(from: number, to = this.text.length): Chunk[] {
    if (from >= to) return [];
    return this.#stretches
      .filter(({ start, end }) => start < to && end > from)
      .map(({ stream, start, end, image }) => [
        stream,
        image ?? this.text.slice(Math.max(start, from), Math.min(end, to)),
      ]);
  }
}
