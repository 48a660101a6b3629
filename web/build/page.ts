/** Bundles what every page loads. Widgets are found by file name, so there is no list to keep. */

import { globSync, readFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import type { Metafile, Plugin } from "esbuild";
import { openingScript, withoutScriptingQuery } from "./browsers.ts";
import type { Output } from "./output.ts";

const FOR_OLDER_BROWSERS: Plugin = {
  name: "older-browsers",
  setup: (build) =>
    build.onLoad({ filter: /\.css$/ }, ({ path }) => ({
      contents: withoutScriptingQuery(readFileSync(path, "utf8")),
      loader: "css",
    })),
};

function find(pattern: string): string[] {
  return globSync(pattern, { cwd: "src" })
    .map((path) => `./${path.replaceAll("\\", "/")}`)
    .sort();
}

function script(): string {
  const elements = find("*/element.ts");
  const classes = elements.map((path, index) => `"${basename(dirname(path))}": element${index}`);
  return [
    `import { defineElements } from "./main.ts";`,
    ...elements.map((path, index) => `import element${index} from "${path}";`),
    ...find("*/page.ts").map((path) => `import "${path}";`),
    `defineElements({${classes.join(", ")}});`,
  ].join("\n");
}

function stylesheet(): string {
  // Shared rules come first, so that a widget's own rules win over them.
  const sheets = new Set([...find("shared/*.css"), ...find("*/*.css")]);
  return [...sheets].map((path) => `@import "${path}";`).join("\n");
}

function entry(metafile: Metafile): string {
  const names = Object.keys(metafile.outputs);
  return names.find((name) => metafile.outputs[name].entryPoint === "<stdin>") as string;
}

function url(path: string): string {
  return `{{ 'assets/kodizi/${basename(path)}' | url }}`;
}

/** Returns the template's link and script tags. */
export async function bundlePage(output: Output, define: Record<string, string>): Promise<string> {
  const entryNames = "kodizi-[hash]";
  const [code, style] = await Promise.all([
    output.bundle({
      stdin: { contents: script(), resolveDir: "src" },
      splitting: true,
      entryNames,
      define,
    }),
    output.bundle({
      stdin: { contents: stylesheet(), resolveDir: "src", loader: "css" },
      loader: { ".svg": "dataurl", ".woff2": "file" },
      plugins: [FOR_OLDER_BROWSERS],
      entryNames,
    }),
  ]);
  const shared = code.outputs[entry(code)].imports.filter(({ kind }) => kind !== "dynamic-import");
  return [
    openingScript(), // first, for after a style sheet it would hold up the page
    `<link rel="stylesheet" href="${url(entry(style))}">`,
    ...shared.map(({ path }) => `<link rel="modulepreload" href="${url(path)}">`),
    `<script type="module" src="${url(entry(code))}"></script>`,
    "",
  ].join("\n");
}
