/** Copies Mermaid whole. No bundle loads it: a site links it from the pages that have a diagram. */

import { readFileSync, realpathSync } from "node:fs";
import type { Output } from "./output.ts";

const MERMAID = "node_modules/mermaid";

export function copyMermaid(output: Output): void {
  output.addHashed("mermaid", "js", readFileSync(`${MERMAID}/dist/mermaid.min.js`));
  // The file holds Mermaid's dependencies too, so their notices go with it.
  const folders = new Set([located(MERMAID)]);
  for (const folder of folders) {
    output.inputs.add(`${folder}/package.json`);
    for (const dependency of dependencies(folder)) folders.add(dependency);
  }
}

/** Deno links a package's dependencies beside it. Type declarations are in no script. */
function dependencies(folder: string): string[] {
  const { name, dependencies = {} } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  return Object.keys(dependencies)
    .filter((dependency) => !dependency.startsWith("@types/"))
    .map((dependency) => located(folder.slice(0, -name.length) + dependency));
}

function located(link: string): string {
  return realpathSync(link).replaceAll("\\", "/");
}
