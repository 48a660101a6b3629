/** Bundles what every page loads. Widgets are found by file name, so there is no list to keep. */

import { globSync, readFileSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import type { Metafile, Plugin } from "esbuild";
import { openingScript, withoutScriptingQuery } from "./browsers.ts";
import { catalogueScript, catalogueStubs, isCatalogue, LANGUAGES } from "./catalogues.ts";
import { SITE_FONT } from "./maths-font.ts";
import { type Output, survey } from "./output.ts";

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

/** The source files that load with the page, and the project's own that are imported later. */
function sources({ inputs }: Metafile): { first: string[]; later: string[] } {
  const first = new Set(["<stdin>"]);
  for (const name of first) {
    for (const { path, kind, external } of inputs[name].imports) {
      if (kind !== "dynamic-import" && !external) first.add(path);
    }
  }
  const later = Object.values(inputs)
    .flatMap(({ imports }) => imports)
    .filter(({ path, kind }) => kind === "dynamic-import" && path.startsWith("src/"));
  return { first: [...first], later: later.map(({ path }) => resolve(path)) };
}

/**
 * esbuild makes a chunk of the files that the same entries reach, and small chunks compress badly.
 * Once every later entry reaches all of the page's code, that code is one chunk.
 */
function inOneChunk(later: string[]): Plugin {
  return {
    name: "one-chunk",
    setup(build) {
      build.onResolve({ filter: /^kodizi:page$/ }, () => ({ path: "page", namespace: "kodizi" }));
      build.onLoad({ filter: /^page$/, namespace: "kodizi" }, () => ({
        contents: script(),
        resolveDir: "src",
      }));
      build.onLoad({ filter: /\.ts$/ }, ({ path }) => {
        if (!later.includes(path)) return undefined;
        return { contents: `${readFileSync(path, "utf8")}\nimport "kodizi:page";`, loader: "ts" };
      });
    },
  };
}

function url(path: string): string {
  return `{{ 'assets/kodizi/${basename(path)}' | url }}`;
}

/** Returns the tags for each language: its messages, and then the code that all languages share. */
async function bundleScript(output: Output, define: Record<string, string>): Promise<string[]> {
  const options = { splitting: true, entryNames: "page-[hash]", define };
  const { first, later } = sources(
    await survey({ ...options, stdin: { contents: script(), resolveDir: "src" } }),
  );
  const catalogues = first.filter(isCatalogue);
  const code = await output.bundle({
    ...options,
    stdin: { contents: `import "kodizi:page";` },
    plugins: [inOneChunk(later), catalogueStubs(catalogues)],
  });
  // The entry that esbuild made only imports the chunks.
  output.files.delete(basename(entry(code)));
  const chunks = code.outputs[entry(code)].imports.map(({ path }) => basename(path));
  return LANGUAGES.map((language) => {
    const names = [
      output.addHashed(language, "js", catalogueScript(catalogues, language)),
      ...chunks,
    ];
    const start = output.addHashed(
      "kodizi",
      "js",
      names.map((name) => `import"./${name}";`).join(""),
    );
    return [
      ...names.map((name) => `<link rel="modulepreload" href="${url(name)}">`),
      `<script type="module" src="${url(start)}"></script>`,
    ].join("");
  });
}

/** Returns the template's link and script tags. */
export async function bundlePage(output: Output, define: Record<string, string>): Promise<string> {
  const [[turkish, english], style] = await Promise.all([
    bundleScript(output, define),
    output.bundle({
      stdin: { contents: stylesheet(), resolveDir: "src", loader: "css" },
      loader: { ".svg": "dataurl", ".woff2": "file" },
      external: [SITE_FONT],
      plugins: [FOR_OLDER_BROWSERS],
      entryNames: "kodizi-[hash]",
    }),
  ]);
  return [
    openingScript(), // first, for after a style sheet it would hold up the page
    `<link rel="stylesheet" href="${url(entry(style))}">`,
    `{% if (page_language or config.theme.language or "en")[:2] == "tr" %}`,
    `${turkish}{% else %}${english}{% endif %}`,
    "",
  ].join("\n");
}
