/** Where a WebAssembly file keeps its functions and its memory's first contents. */

const [EXPORTS, CODE, DATA] = [7, 10, 11];
const [FUNCTION, I32_CONST] = [0, 0x41];

/** From `start` up to, but without, `end`. */
export type Span = [start: number, end: number];

export interface Layout {
  /** The body of each function that the file defines. */
  bodies: Span[];
  /** Each exported function's index in `bodies`. */
  exported: Map<string, number>;
  segments: { address: number; span: Span }[];
}

export function layoutOf(wasm: Uint8Array<ArrayBuffer>): Layout {
  const imports = WebAssembly.Module.imports(new WebAssembly.Module(wasm));
  const imported = imports.filter(({ kind }) => kind === "function").length;
  const layout: Layout = { bodies: [], exported: new Map(), segments: [] };
  let at = 8; // past the file's signature and version
  const number = (): number => {
    const byte = wasm[at++];
    return byte < 128 ? byte : byte - 128 + 128 * number();
  };
  const span = (): Span => {
    const size = number();
    at += size;
    return [at - size, at];
  };
  const readers: Record<number, () => void> = {
    [EXPORTS]() {
      const name = new TextDecoder().decode(wasm.subarray(...span()));
      const [kind, index] = [number(), number()];
      if (kind === FUNCTION) layout.exported.set(name, index - imported);
    },
    [CODE]: () => layout.bodies.push(span()),
    [DATA]() {
      if (number() || number() !== I32_CONST) throw new Error("Data has no fixed address.");
      const address = number();
      at++; // the expression's end
      layout.segments.push({ address, span: span() });
    },
  };
  while (at < wasm.length) {
    const read = readers[number()];
    const [start, end] = span();
    at = start;
    if (read) for (let left = number(); left; left--) read();
    at = end;
  }
  return layout;
}
