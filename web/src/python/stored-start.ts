/**
 * A worker's own reading of the stored files. The page could not pass them on in time: a browser
 * puts off its other work for as long as the reader types.
 */

import { Downloads } from "./downloads.ts";
import { type FirstFiles, snapshotAddress, wasmParts } from "./manifest.ts";
import type { Start, StartStored } from "./messages.ts";
import { Store } from "./store.ts";
import { storeName } from "./store-name.ts";

declare const KODIZI_PYTHON: Omit<FirstFiles, "worker">;

/** Both reject if a file is not stored. Nothing is fetched. */
export function readStored({ memory, isWhole }: StartStored): [Promise<string>, Promise<Start>] {
  const base = new URL(".", location.href).href;
  const worker = { url: location.href.slice(base.length), size: 0 };
  const store = new Store(storeName(base));
  const files = new Downloads({ base, store, isOffline: true });
  const { script, wasm, start } = KODIZI_PYTHON;
  const parts = Promise.all([
    files.wasm(wasmParts(KODIZI_PYTHON, isWhole)),
    files.archive(start),
    store.read(new URL(snapshotAddress({ worker, script, wasm, start }), base).href),
  ]);
  const message = parts.then(([wasm, start, snapshot]): Start => {
    return { type: "start", wasm, archives: [start], memory, isWhole, snapshot: snapshot ?? false };
  });
  return [files.script(script), message];
}
