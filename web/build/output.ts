/** Collects the built files, then replaces the theme's asset folder with them. */

import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { type BuildOptions, build, type Metafile } from "esbuild";
import { OLDEST } from "./browsers.ts";

export const PACKAGE = "../src/kodizi";
export const THEME = `${PACKAGE}/theme`;
const FOLDER = `${THEME}/assets/kodizi`;

export function digest(...parts: (string | Uint8Array)[]): string {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(part);
  return hash.digest("hex").slice(0, 10);
}

function inMemory(options: BuildOptions) {
  return build({
    bundle: true,
    minify: true,
    format: "esm",
    charset: "utf8",
    target: Object.entries(OLDEST).map(([browser, version]) => browser + version),
    legalComments: "none",
    chunkNames: "[name]-[hash]",
    outdir: "out",
    logLevel: "warning",
    ...options,
    write: false,
    metafile: true,
  });
}

/** What a bundle would hold. */
export async function survey(options: BuildOptions): Promise<Metafile> {
  return (await inMemory({ ...options, minify: false })).metafile;
}

export class Output {
  readonly files = new Map<string, string | Uint8Array>();
  /** The source files that went into a bundle. */
  readonly inputs = new Set<string>();

  /** Adds a file under a name that changes with its content, and returns that name. */
  addHashed(stem: string, extension: string, content: string | Uint8Array): string {
    const name = `${stem}-${digest(content)}.${extension}`;
    this.files.set(name, content);
    return name;
  }

  async bundle(options: BuildOptions): Promise<Metafile> {
    const result = await inMemory(options);
    for (const file of result.outputFiles) this.files.set(basename(file.path), file.contents);
    for (const input of Object.keys(result.metafile.inputs)) this.inputs.add(input);
    return result.metafile;
  }

  write(): void {
    mkdirSync(FOLDER, { recursive: true });
    mkdirSync(`${THEME}/partials`, { recursive: true });
    for (const [name, content] of this.files) writeFileSync(`${FOLDER}/${name}`, content);
    for (const name of readdirSync(FOLDER)) {
      if (!this.files.has(name)) rmSync(`${FOLDER}/${name}`, { recursive: true });
    }
  }
}
