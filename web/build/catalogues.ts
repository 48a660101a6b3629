/** Takes the messages out of the page's code, so that a page loads those of its own language. */

import { readFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import type { Plugin } from "esbuild";

export const LANGUAGES = ["tr", "en"] as const;
const GLOBAL = "globalThis.kodiziMessages";

/** The theme's own is left whole, for an English page looks for its Turkish labels. */
export function isCatalogue(path: string): boolean {
  return /\/messages\/(?!theme\.)\w+\.json$/.test(path);
}

export function catalogueScript(paths: string[], language: string): string {
  const texts = paths.map((path) => [
    basename(path, ".json"),
    JSON.parse(readFileSync(path, "utf8"))[language],
  ]);
  return `${GLOBAL}=${JSON.stringify(Object.fromEntries(texts))}`;
}

/** Each of these catalogues gives the texts that the page has loaded, whatever it is asked for. */
export function catalogueStubs(paths: string[]): Plugin {
  const files = paths.map((path) => resolve(path));
  return {
    name: "catalogue-stubs",
    setup: (build) =>
      build.onLoad({ filter: /\.json$/ }, ({ path }) => {
        if (!files.includes(path)) return undefined;
        const texts = `const texts = ${GLOBAL}.${basename(path, ".json")};`;
        const languages = LANGUAGES.map((language) => `${language}: texts`);
        return { contents: `${texts} export default {${languages}};`, loader: "js" };
      }),
  };
}
