/** The offline service worker, and the sources that a downloaded example may need. */

import { readFileSync } from "node:fs";
import { zipSync } from "fflate";
import type { Output } from "./output.ts";
import { runtimeSources } from "./python.ts";

/** Returns the `define` with the archive's name and the set-up code. */
export async function packWork(output: Output): Promise<Record<string, string>> {
  await output.bundle({
    entryPoints: ["src/offline/worker.ts"],
    entryNames: "offline-worker-[hash]",
    format: "iife",
  });
  const kit = zipSync(runtimeSources(), { mtime: new Date(2000, 0) });
  return {
    KODIZI_KIT: JSON.stringify(output.addHashed("kit", "zip", kit)),
    KODIZI_COURSE_FILES: JSON.stringify(readFileSync("src/work/course_files.py", "utf8")),
  };
}
