/** Bundles the search worker. The MkDocs plugin finds it by the start of its name. */

import type { Output } from "./output.ts";

export async function bundleSearch(output: Output): Promise<void> {
  await output.bundle({
    entryPoints: ["src/search/worker.ts"],
    entryNames: "search-worker-[hash]",
    splitting: true, // Material starts it as a classic worker, so it may only import with import()
  });
}
