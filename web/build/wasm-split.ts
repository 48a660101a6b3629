/**
 * Splits Pyodide's WebAssembly into a core and the rest, which few programs use. Both are as long
 * as the whole, and have zeros where the other has the bytes; src/python/downloads.ts joins them.
 *
 * Zero is the instruction `unreachable`, so a call of a missing function cannot go unnoticed: the
 * page then starts the program over on the whole. A span that is too wide costs only that wait.
 */

import { layoutOf, type Span } from "./wasm-layout.ts";

/** Functions lie in the order of linking. Each span runs from one export up to another. */
const RARE = [
  ["PyInit_pyexpat", "PyInit__multibytecodec"], // XML and the East Asian codecs
  ["PyInit_xxsubtype", "PyInit__testclinic_limited"], // CPython's own tests
  ["lzma_version_number", "adler32_z"], // xz, SQLite, Zstandard and bzip2
];
/** The linker keeps one of several equal functions, so a short one may belong to anybody. */
const SHORT_BYTES = 48;

/** Missing data would go unnoticed, so `tables` must be readable only through `readers`. */
export interface Tables {
  readers: string[];
  tables: Span[];
}

export function splitWasm(whole: Uint8Array<ArrayBuffer>, { readers, tables }: Tables) {
  const { bodies, exported, segments } = layoutOf(whole);
  const [core, rest] = [new Uint8Array(whole), new Uint8Array(whole.length)];
  const move = (start: number, end: number) => {
    rest.set(whole.subarray(start, end), start);
    core.fill(0, start, end);
  };
  const indexOf = (name: string) => {
    const index = exported.get(name);
    if (index === undefined) throw new Error(`Pyodide no longer exports ${name}.`);
    return index;
  };
  const rare = RARE.flatMap(([first, next]) => bodies.slice(indexOf(first), indexOf(next)));
  const long = rare.filter(([start, end]) => end - start > SHORT_BYTES);
  // A body's last byte marks its end, and stays.
  for (const [start, end] of [...long, ...readers.map((name) => bodies[indexOf(name)])]) {
    move(start, end - 1);
  }
  for (const { address, span } of segments) {
    const shift = span[0] - address;
    for (const table of tables) {
      const [start, end] = [
        Math.max(table[0] + shift, span[0]),
        Math.min(table[1] + shift, span[1]),
      ];
      if (start < end) move(start, end);
    }
  }
  return { core, rest };
}
