/** Packs Python for the browser: Pyodide's files, the worker and the precompiled archives. */

import {
  existsSync,
  globSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename } from "node:path";
import process from "node:process";
import { gzipSync } from "node:zlib";
import { unzipSync, zipSync } from "fflate";
import { type Factory, Interpreter, STDLIB } from "../src/python/interpreter.ts";
import { type Bundle, type Manifest, TOOLS } from "../src/python/python.ts";
import { digest, type Output, PACKAGE } from "./output.ts";

const PYODIDE = "node_modules/pyodide";
const CACHE = "node_modules/.cache/kodizi-python";
const TIERS = ["start", "tools", "common", "rest"];

/** Returns the `define` that tells a bundle where the files are. */
export async function packPython(output: Output): Promise<Record<string, string>> {
  const folder = await compiledArchives();
  const add = (stem: string, extension: string, content: Uint8Array) => ({
    url: output.addHashed(stem, extension, content),
    size: content.length,
  });
  const archive = (tier: string) => ({
    ...add(`python-${tier}`, "bin", readFileSync(`${folder}/${tier}`)),
    into: STDLIB,
  });
  const modules: Record<string, string[]> = JSON.parse(readFileSync(`${folder}/modules`, "utf8"));
  const [tools, common, rest] = [archive("tools"), archive("common"), archive("rest")];
  // Each part is apt to import those before it, and a second start-over costs more than they do.
  const bundles: Record<string, Bundle> = {
    [TOOLS]: { modules: firstMissing(modules.tools), archives: [tools] },
    "stdlib-common": { modules: firstMissing(modules.common), archives: [tools, common] },
    "stdlib-rest": { modules: firstMissing(modules.rest), archives: [tools, common, rest] },
    // `zoneinfo` imports it where the system has no time zones.
    tzdata: {
      modules: ["tzdata"],
      archives: [{ ...add("python-zones", "bin", timeZones()), into: STDLIB }],
    },
  };

  const built = await output.bundle({
    entryPoints: ["src/python/worker.ts"],
    entryNames: "python-worker-[hash]",
  });
  const worker = basename(Object.keys(built.outputs)[0]);
  const manifest: Manifest = {
    worker: { url: worker, size: output.files.get(worker)?.length ?? 0 },
    script: add("pyodide", "js", readFileSync(`${PYODIDE}/pyodide.asm.mjs`)),
    wasm: add("pyodide", "wasm", readFileSync(`${PYODIDE}/pyodide.asm.wasm`)),
    start: archive("start"),
    bundles,
  };
  output.inputs.add(`${PYODIDE}/pyodide.asm.mjs`);
  const define = { KODIZI_PYTHON: JSON.stringify(manifest) };
  await output.bundle({
    entryPoints: ["src/python/headless.ts"],
    entryNames: "python-headless-[hash]",
    external: ["node:*"],
    define,
  });
  await output.bundle({
    entryPoints: ["src/homework/marker.ts"],
    entryNames: "python-marker-[hash]",
    external: ["node:*"],
    define,
  });
  return define;
}

/** The tzdata package with its licence, from the folder that scripts/assets.py names. */
function timeZones(): Uint8Array {
  const cwd = process.env.KODIZI_TZDATA;
  const files = globSync(["tzdata/**", "tzdata-*/licenses/**"], { cwd })
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => !path.includes("__pycache__") && statSync(`${cwd}/${path}`).isFile());
  if (!files.length) throw new Error("The Python package tzdata is not installed.");
  const contents = files.sort().map((path) => [path, readFileSync(`${cwd}/${path}`)]);
  return gzipSync(zipSync(Object.fromEntries(contents), { level: 0, mtime: "2000-01-01T00:00" }), {
    level: 9,
  });
}

/** A package comes whole with its bundle, so the page need not list what is inside it. */
function firstMissing(modules: string[]): string[] {
  const own = new Set(modules);
  return modules.filter((name) => !own.has(name.slice(0, Math.max(name.lastIndexOf("."), 0))));
}

/** Bytecode must come from Pyodide's own Python, so that is started to make it. */
async function compiledArchives(): Promise<string> {
  const sources = runtimeSources();
  const script = readFileSync("build/bytecode.py", "utf8");
  const stdlib = readFileSync(`${PYODIDE}/python_stdlib.zip`);
  const folder = `${CACHE}/${digest(script, stdlib, ...Object.entries(sources).flat())}`;
  if (existsSync(`${folder}/modules`)) return folder;

  const library = unzipSync(stdlib, { filter: ({ name }) => !/^_?pyodide\//.test(name) });
  const bytes = zipSync({ ...library, ...sources }, { level: 0 });
  const wasm = await WebAssembly.compile(readFileSync(`${PYODIDE}/pyodide.asm.wasm`));
  const parts = Promise.resolve({ wasm, archives: [{ bytes, into: STDLIB }] });
  const python = await Interpreter.start(await emscriptenFactory(), parts, () => {});
  if (!python.run(script)) throw new Error("Pyodide could not compile its archives.");
  rmSync(CACHE, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const tier of TIERS) {
    writeFileSync(`${folder}/${tier}`, gzipSync(python.read(`/run/${tier}`), { level: 9 }));
  }
  writeFileSync(`${folder}/modules`, python.read("/run/modules"));
  return folder;
}

export function runtimeSources(): Record<string, Uint8Array> {
  const patterns = ["__init__.py", "{runtime,kit,messages}/**/*.py", "messages/*.json"];
  const paths = globSync(patterns, { cwd: PACKAGE }).map((path) => path.replaceAll("\\", "/"));
  return Object.fromEntries(
    paths.sort().map((path) => [`kodizi/${path}`, readFileSync(`${PACKAGE}/${path}`)]),
  );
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
