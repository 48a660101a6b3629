/** Pyodide as a tool of the build. What it makes is slow to make, so it is kept. */

import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { unzipSync, zipSync } from "fflate";
import { type Factory, Interpreter, STDLIB } from "../src/python/interpreter.ts";
import { digest } from "./output.ts";

export const PYODIDE = "node_modules/pyodide";
const CACHE = "node_modules/.cache/kodizi-python";
/** The decoder knows only this check. Bytecode has no alignment to exploit. */
const XZ = `import lzma
options = {"id": lzma.FILTER_LZMA2, "preset": 6, "pb": 0}
with open("/run/plain", "rb") as plain, open("/run/xz", "wb") as packed:
    packed.write(lzma.compress(plain.read(), check=lzma.CHECK_CRC32, filters=[options]))`;

type Files = Record<string, Uint8Array>;
type Content = string | Uint8Array;

export const pyodideFile = (name: string) => new Uint8Array(readFileSync(`${PYODIDE}/${name}`));

/** `make` runs only if `inputs` or Pyodide have changed. Returns a reader of its files. */
export async function kept(name: string, inputs: Content[], make: () => Promise<Files>) {
  const key = digest(pyodideFile("package.json"), XZ, ...inputs);
  const folder = `${CACHE}/${name}/${key}`;
  if (!existsSync(folder)) {
    const files = await make();
    rmSync(`${CACHE}/${name}`, { recursive: true, force: true });
    mkdirSync(`${folder}.draft`, { recursive: true });
    for (const file in files) writeFileSync(`${folder}.draft/${file}`, files[file]);
    renameSync(`${folder}.draft`, folder);
  }
  return (file: string) => readFileSync(`${folder}/${file}`);
}

/** Runs `script` beside the standard library and `more`, in a new interpreter. */
export async function afterRunning(script: string, more: Files = {}): Promise<Interpreter> {
  const filter = ({ name }: { name: string }) => !/^_?pyodide\//.test(name);
  const library = unzipSync(pyodideFile("python_stdlib.zip"), { filter });
  const bytes = zipSync({ ...library, ...more }, { level: 0 });
  const wasm = await WebAssembly.compile(pyodideFile("pyodide.asm.wasm"));
  const parts = Promise.resolve({ wasm, archives: [{ bytes, into: STDLIB }] });
  const python = await Interpreter.start(await emscriptenFactory(), parts, () => {});
  if (!python.run(script)) throw new Error("A build script failed in Pyodide.");
  return python;
}

/** Not every machine's Python has lzma, and this one gives the same bytes everywhere. */
export function xz(python: Interpreter, bytes: Uint8Array): Uint8Array {
  python.write("/run/plain", bytes);
  if (!python.run(XZ)) throw new Error("Pyodide could not compress a file.");
  return python.read("/run/xz");
}

/** Emscripten takes Deno for Node, and would look for its files itself. */
async function emscriptenFactory(): Promise<Factory> {
  const { default: create } = await import(import.meta.resolve(`../${PYODIDE}/pyodide.asm.mjs`));
  return async (settings) => {
    const process = Object.getOwnPropertyDescriptor(globalThis, "process") as PropertyDescriptor;
    Reflect.deleteProperty(globalThis, "process");
    Reflect.set(globalThis, "WorkerGlobalScope", class {});
    try {
      return await create(settings);
    } finally {
      Reflect.deleteProperty(globalThis, "WorkerGlobalScope");
      Object.defineProperty(globalThis, "process", process);
    }
  };
}
