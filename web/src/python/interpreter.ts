/**
 * Starts Pyodide's CPython without Pyodide's JavaScript bridge. The bridge imports asyncio and a
 * hundred other modules, replaces the event loop, and would hand students' code the worker's
 * globals. Python talks to us through two files instead; see runtime/browser.py.
 */

import { unzipSync } from "fflate";
import { addDataFiles } from "./data-files.ts";
import { takePacks } from "./data-index.ts";
import { applyChanges, changes } from "./snapshot.ts";
import type { Bytes } from "./store.ts";

export const STDLIB = "/lib/python3.14";

/** A zip file, and the folder that its paths start from. */
export interface Archive {
  bytes: Uint8Array;
  into: string;
  /** Set on a pack of data, which is opened only when a program reads it: its name in the index. */
  pack?: string;
}

export interface Parts {
  wasm: WebAssembly.Module;
  archives: Archive[];
  /** One to start from, or whether `takeSnapshot` will be called. */
  snapshot?: Bytes | boolean;
}

// biome-ignore lint/suspicious/noExplicitAny: Emscripten's module has no published type
type Emscripten = any;
export type Factory = (settings: object) => Promise<Emscripten>;

interface State {
  memory: Uint32Array;
  sizes: string;
}

type ReadPack = (url: string) => Uint8Array;

/** Where a type keeps the function that gives an iterator's next item. */
const TP_ITERNEXT = 112;

export class Interpreter {
  private constructor(
    readonly module: Emscripten,
    readonly signals: { next(): number },
    private before: State | undefined,
  ) {}

  /** Emscripten sets itself up while `parts` are still on their way. */
  static start(
    create: Factory,
    parts: Promise<Parts>,
    onEvent: (json: string) => void,
  ): Promise<Interpreter> {
    let arrived: Parts;
    let before: State | undefined;
    const signals = { next: () => 0 };
    return new Promise((resolve, reject) =>
      create({
        API: { config: {}, runtimeEnv: {} },
        thisProgram: "/bin/python",
        arguments: ["-S"],
        locateFile: (name: string) => name,
        stdin: () => null,
        preRun: [(module: Emscripten) => prepare(module, arrived.archives, onEvent)],
        noExitRuntime: true, // as Python's main function arranges, which a snapshot replaces
        onRuntimeInitialized(this: Emscripten) {
          const { snapshot } = arrived;
          if (snapshot === true) before = { memory: this.HEAPU32.slice(), sizes: sizesOf(this) };
          else if (snapshot) {
            applyChanges(snapshot, this.HEAPU32);
            this.noInitialRun = true;
          }
        },
        instantiateWasm(imports: Emscripten, done: (...made: unknown[]) => void) {
          // Only the bridge calls these.
          imports.env.Jsv_GetError_import = () => null;
          imports.env.JsvError_Check = () => 0;
          imports.env._Py_CheckEmscriptenSignals_Helper = () => signals.next();
          parts
            .then((all) => {
              arrived = all;
              done(new WebAssembly.Instance(arrived.wasm, imports), arrived.wasm);
            })
            .catch(reject);
          return {};
        },
      }).then((module) => resolve(new Interpreter(module, signals, before)), reject),
    );
  }

  /** Nothing, if more than the memory's contents has changed since Python started. */
  takeSnapshot(): Bytes | undefined {
    const { before, module } = this;
    this.before = undefined;
    return before?.sizes === sizesOf(module) ? changes(before.memory, module.HEAPU32) : undefined;
  }

  /** `readPack` is called when a program first reads a file that the archive only lists. */
  unpack(archive: Archive, readPack?: ReadPack): void {
    unpack(this.module.FS, archive, readPack);
  }

  write(path: string, content: string | Uint8Array): void {
    this.module.FS.writeFile(path, content);
  }

  read(path: string): Uint8Array {
    return this.module.FS.readFile(path);
  }

  /** `next` gives the number of a signal, or 0. */
  takeSignalsFrom(next: () => number): void {
    this.signals.next = next;
    this.module.HEAP8[this.module._Py_EMSCRIPTEN_SIGNAL_HANDLING] = 1;
  }

  /** `sum(range(10**12))` would run for hours in C, and never ask for a signal. */
  askForSignalsInHugeRanges(): void {
    const { module } = this;
    const slot = (module._PyLongRangeIter_Type + TP_ITERNEXT) / 4;
    const next = module.wasmTable.get(module.HEAPU32[slot]);
    let items = 0;
    const asking = (iterator: number) =>
      ++items % 4096 || !module._PyErr_CheckSignals() ? next(iterator) : 0;
    const address = module.addFunction(asking, "ii");
    module.HEAPU32[slot] = address;
  }

  /** For use in the middle of C code, which may have let go of Python's lock. */
  runInsideC(code: string): void {
    this.module._PyGILState_Ensure();
    this.run(code);
  }

  /** False if the code raised. Throws if the interpreter exited or died. */
  run(code: string): boolean {
    return this.module._PyRun_SimpleString(this.module.stringToNewUTF8(code)) === 0;
  }
}

function sizesOf({ HEAPU32, wasmTable, FS }: Emscripten): string {
  return `${HEAPU32.length} ${wasmTable.length} ${FS.streams.filter(Boolean).length}`;
}

function prepare(module: Emscripten, archives: Archive[], onEvent: (json: string) => void): void {
  const { FS } = module;
  Object.assign(module.ENV, {
    HOME: "/home",
    PYTHONHASHSEED: "0",
    PYTHONUTF8: "1",
    PYTHONPATH: STDLIB,
    NO_COLOR: "1",
  });
  for (const folder of ["/run", `${STDLIB}/lib-dynload`, `${STDLIB}/site-packages`]) {
    FS.mkdirTree(folder);
  }
  for (const archive of archives) unpack(FS, archive);
  // Python imports the bridge's Python half as it starts.
  FS.writeFile(`${STDLIB}/_pyodide.py`, "");

  const decoder = new TextDecoder();
  const device = FS.makedev(FS.createDevice.major++, 0);
  FS.registerDevice(device, {
    write(_stream: unknown, memory: Int8Array, offset: number, length: number) {
      onEvent(decoder.decode(memory.subarray(offset, offset + length)));
      return length;
    },
  });
  FS.mkdev("/dev/events", device);
}

function unpack(FS: Emscripten, { bytes, into }: Archive, readPack?: ReadPack): void {
  const folders = new Set<string>();
  const placed = (name: string) => {
    const path = `${into}/${name}`;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) FS.mkdirTree(folder || "/");
    folders.add(folder);
    return path;
  };
  const emptyFile = (name: string) => {
    FS.writeFile(placed(name), "");
    return FS.lookupPath(placed(name)).node;
  };
  const files = unzipSync(bytes);
  if (readPack) for (const pack of takePacks(files)) addDataFiles(pack, emptyFile, readPack);
  for (const [name, content] of Object.entries(files)) {
    const path = placed(name);
    if (!name.endsWith("/")) FS.writeFile(path, content, { canOwn: true });
  }
}
