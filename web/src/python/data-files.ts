/**
 * Files whose names and sizes are there from the start, and whose bytes come when something first
 * reads them. This lies under Python, so it serves C code as well, and no `except` can notice it.
 */

import { type Unzipped, unzipSync } from "fflate";
import type { Pack } from "./data-index.ts";

/** Emscripten's, in its memory file system. */
export interface FileNode {
  contents: Uint8Array;
  usedBytes: number;
  node_ops: { setattr(node: FileNode, changes: { size?: number }): void };
}

export function addDataFiles(
  pack: Pack,
  makeFile: (name: string) => FileNode,
  readPack: (url: string) => Uint8Array,
): void {
  let files: Unzipped | undefined;
  for (const [name, size] of Object.entries(pack.files)) {
    fillOnUse(makeFile(name), size, () => {
      files ??= unzipSync(readPack(pack.url));
      return files[name];
    });
  }
}

function fillOnUse(node: FileNode, size: number, read: () => Uint8Array): void {
  let contents: Uint8Array | undefined;
  node.usedBytes = size;
  Object.defineProperty(node, "contents", {
    configurable: true,
    get: () => (contents ??= read()),
    set(bytes: Uint8Array) {
      contents = bytes;
    },
  });
  const plain = node.node_ops;
  node.node_ops = {
    ...plain,
    setattr(target, changes) {
      if (changes.size === 0) contents = new Uint8Array(); // opened to be written anew
      plain.setattr(target, changes);
    },
  };
}
