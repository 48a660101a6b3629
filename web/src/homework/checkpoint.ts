/**
 * Puts an interpreter back as it was, in a small part of the time that starting one takes.
 *
 * Its state is its memory and its files, as long as it calls only the imports listed here. Any other
 * call, or a change to a file that was there before, spends it: it must then serve nobody else.
 */

import type { Factory, Interpreter } from "../python/interpreter.ts";

const HARMLESS = new RegExp(
  `^(${[
    "fd_\\w+|invoke_\\w+|environ_\\w+|clock_\\w+|random_get",
    "__syscall_(openat|\\w*stat\\w*|getdents64|getcwd|f?chdir|fcntl64|ioctl|dup3?|faccessat)",
    "__syscall_(readlinkat|mkdirat|rmdir|unlinkat|renameat|f?truncate64|utimensat|get\\w+id\\w*)",
    "emscripten_(date_now|get_now|resize_heap|get_heap_max)|_(localtime|gmtime|mktime|tzset)_js",
  ].join("|")})$`,
);
const READING = new Set(["getattr", "llseek", "read"]);
/** Memory never shrinks, so an interpreter that has grown by more is not kept. */
const MOST_GROWTH = 100e6;

interface FileNode {
  id: number;
  name: string;
  parent: FileNode;
  mode: number;
  contents?: Record<string, FileNode>;
  name_next?: FileNode;
  node_ops: object;
  stream_ops: object;
}

type Imports = Record<string, Record<string, unknown>>;
type Settings = { instantiateWasm(imports: Imports, done: unknown): unknown };

/** `spend` is called ahead of every call that is not harmless. */
export function watched(create: Factory, spend: () => void): Factory {
  return (settings) =>
    create({
      ...settings,
      instantiateWasm(imports: Imports, done: unknown) {
        for (const group of new Set([imports.env, imports.wasi_snapshot_preview1])) {
          Object.assign(
            group,
            guarded(group, (name) => HARMLESS.test(name), spend),
          );
        }
        return (settings as Settings).instantiateWasm(imports, done);
      },
    });
}

function guarded(functions: object, isFree: (name: string) => boolean, spend: () => void): object {
  const entries = Object.entries(functions).map(([name, real]) => {
    if (typeof real !== "function" || isFree(name)) return [name, real];
    const told = (...values: unknown[]) => {
      spend();
      return real(...values);
    };
    return [name, Object.assign(told, real)];
  });
  return Object.fromEntries(entries);
}

function placeOf({ parent, name, mode }: FileNode): string {
  return `${parent.id} ${mode} ${name}`;
}

export class Checkpoint {
  readonly #memory: Uint8Array;
  readonly #folders = new Map<FileNode, Record<string, FileNode>>();
  readonly #places = new Map<FileNode, string>();
  /** Each open file, with its own fields and those that its copies share. */
  readonly #streams: ([{ shared: object }, object, object] | null)[];
  readonly #folder: string;
  /** Emscripten finds files through a hash table, whose chains run through the nodes. */
  readonly #names: (FileNode | undefined)[];
  readonly #chains = new Map<FileNode, FileNode | undefined>();

  constructor(
    private readonly python: Interpreter,
    private readonly spend: () => void,
  ) {
    const { FS, HEAPU8 } = python.module;
    this.#memory = HEAPU8.slice();
    this.#folder = FS.currentPath;
    this.#streams = FS.streams.map(
      (stream: { shared: object } | null) =>
        stream && [stream, { ...stream }, { ...stream.shared }],
    );
    this.#names = [...FS.nameTable];
    for (const first of this.#names) {
      for (let node = first; node; node = node.name_next) {
        this.#chains.set(node, node.name_next);
        this.#places.set(node, placeOf(node));
      }
    }
    this.#note(FS.root, new Map());
  }

  restore(): void {
    const { FS, HEAPU8 } = this.python.module;
    if (HEAPU8.length - this.#memory.length > MOST_GROWTH) this.spend();
    HEAPU8.set(this.#memory);
    HEAPU8.fill(0, this.#memory.length);
    FS.currentPath = this.#folder;
    FS.streams = this.#streams.map((saved) => {
      if (saved) Object.assign(Object.assign(saved[0], saved[1]).shared, saved[2]);
      return saved?.[0] ?? null;
    });
    for (const node of this.#chains.keys())
      if (this.#places.get(node) !== placeOf(node)) this.spend();
    FS.nameTable = [...this.#names];
    for (const [node, next] of this.#chains) node.name_next = next;
    for (const [folder, before] of this.#folders) {
      const { contents = {} } = folder;
      for (const name in before) if (contents[name] !== before[name]) this.spend();
      if (folder.contents) folder.contents = { ...before };
    }
  }

  #note(node: FileNode, made: Map<object, object>): void {
    const { FS } = this.python.module;
    if (FS.isDir(node.mode)) {
      this.#folders.set(node, { ...node.contents });
      for (const child of Object.values(node.contents ?? {})) this.#note(child, made);
    } else if (FS.isFile(node.mode)) {
      for (const kind of ["node_ops", "stream_ops"] as const) {
        const real = node[kind];
        if (!made.has(real))
          made.set(
            real,
            guarded(real, (name) => READING.has(name), this.spend),
          );
        node[kind] = made.get(real) as object;
      }
    }
  }
}
