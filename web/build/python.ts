/** Packs Python for the browser: Pyodide's files, the worker and the precompiled archives. */

import { globSync, readFileSync, statSync } from "node:fs";
import { basename } from "node:path";
import process from "node:process";
import { gunzipSync, gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import type { Download } from "../src/python/downloads.ts";
import { STDLIB } from "../src/python/interpreter.ts";
import { type Bundle, type Manifest, REST, TOOLS } from "../src/python/manifest.ts";
import { digest, type Output, PACKAGE } from "./output.ts";
import { afterRunning, kept, PYODIDE, pyodideFile, xz } from "./pyodide.ts";
import { splitWasm } from "./wasm-split.ts";

const TIERS = ["start", "tools", "common", "rest"];

/** Returns the `define` that tells a bundle where the files are. */
export async function packPython(output: Output): Promise<Record<string, string>> {
  const [compiled, packed] = [await compiledArchives(), await packedPyodide()];
  /** A file is named after its decoded content, which is what a browser keeps and checks. */
  const add = (stem: string, extension: string, plain: Uint8Array, encoded = plain): Download => {
    const url = `${stem}-${digest(plain)}.${extension}`;
    output.files.set(url, encoded);
    return { url, size: encoded.length };
  };
  const archive = (stem: string, gzipped: Uint8Array) => ({
    ...add(stem, "bin", gunzipSync(gzipped), gzipped),
    into: STDLIB,
  });
  const tier = (name: string) => archive(`python-${name}`, compiled(name));
  const modules: Record<string, string[]> = JSON.parse(String(compiled("modules")));
  const [tools, common, rest] = [tier("tools"), tier("common"), tier("rest")];
  // Each part is apt to import those before it, and a second start-over costs more than they do.
  const bundles: Record<string, Bundle> = {
    [TOOLS]: { modules: firstMissing(modules.tools), archives: [tools] },
    "stdlib-common": { modules: firstMissing(modules.common), archives: [tools, common] },
    [REST]: { modules: firstMissing(modules.rest), archives: [tools, common, rest] },
    // `zoneinfo` imports it where the system has no time zones.
    tzdata: {
      modules: ["tzdata"],
      archives: [archive("python-zones", timeZones())],
    },
  };

  const worker = async (source: string, stem: string, define = {}) => {
    const built = await output.bundle({ entryPoints: [source], entryNames: stem, define });
    const name = basename(Object.keys(built.outputs)[0]);
    const content = output.files.get(name) as Uint8Array;
    output.files.delete(name);
    return add(stem, "js", content);
  };
  const script = pyodideFile("pyodide.asm.mjs");
  output.inputs.add(`${PYODIDE}/pyodide.asm.mjs`);
  const start = add("python-start", "zip.xz", gunzipSync(compiled("start")), compiled("start.xz"));
  const first = {
    script: add("pyodide", "js.xz", script, packed("script.xz")),
    wasm: [
      add("pyodide", "wasm.xz", packed("core"), packed("core.xz")),
      add("pyodide-rest", "bin", gunzipSync(packed("rest")), packed("rest")),
    ],
    start: { ...start, into: STDLIB },
  };
  const inBrowser: Manifest = {
    ...first,
    worker: await worker("src/python/worker.ts", "python-worker", {
      KODIZI_PYTHON: JSON.stringify(first),
    }),
    xzWorker: (await worker("src/python/xz-worker.ts", "xz-worker")).url,
    bundles,
  };
  // Deno would decode these at every start. A site leaves out all that is named "headless-".
  const inDeno: Manifest = {
    ...inBrowser,
    script: add("headless-pyodide", "js", script),
    wasm: [add("headless-pyodide", "wasm", pyodideFile("pyodide.asm.wasm"))],
    start: archive("headless-start", compiled("start")),
  };
  await output.bundle({
    entryPoints: { parity: "src/python/headless.ts", marker: "src/homework/marker.ts" },
    entryNames: "headless-[name]-[hash]",
    external: ["node:*"],
    define: { KODIZI_PYTHON: JSON.stringify(inDeno) },
  });
  return {
    KODIZI_PYTHON: JSON.stringify(inBrowser),
    KODIZI_PYTHON_WORKER: JSON.stringify(inBrowser.worker.url),
  };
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
function compiledArchives() {
  const sources = runtimeSources();
  const script = readFileSync("build/bytecode.py", "utf8");
  return kept("archives", [script, ...Object.entries(sources).flat()], async () => {
    const python = await afterRunning(script, sources);
    const tiers = TIERS.map((tier) => [tier, gzipSync(python.read(`/run/${tier}`), { level: 9 })]);
    return {
      ...Object.fromEntries(tiers),
      "start.xz": xz(python, python.read("/run/start")),
      modules: python.read("/run/modules"),
    };
  });
}

/** What every first visit waits for is worth xz's slow encoding. */
function packedPyodide() {
  const [script, ...others] = ["codec_tables.py", "wasm-layout.ts", "wasm-split.ts"].map((name) =>
    readFileSync(`build/${name}`, "utf8"),
  );
  return kept("pyodide", [script, ...others], async () => {
    const python = await afterRunning(script);
    const tables = JSON.parse(new TextDecoder().decode(python.read("/run/tables")));
    const { core, rest } = splitWasm(pyodideFile("pyodide.asm.wasm"), tables);
    return {
      core,
      "core.xz": xz(python, core),
      "script.xz": xz(python, pyodideFile("pyodide.asm.mjs")),
      rest: gzipSync(rest),
    };
  });
}

export function runtimeSources(): Record<string, Uint8Array> {
  const patterns = ["__init__.py", "{runtime,kit,messages}/**/*.py", "messages/*.json"];
  const paths = globSync(patterns, { cwd: PACKAGE }).map((path) => path.replaceAll("\\", "/"));
  return Object.fromEntries(
    paths.sort().map((path) => [`kodizi/${path}`, readFileSync(`${PACKAGE}/${path}`)]),
  );
}
