/** What the asset build tells the page about Python's files. */

import type { ArchiveDownload, Download } from "./downloads.ts";

/** Archives that are fetched together when a program first imports one of `modules`. */
export interface Bundle {
  modules: string[];
  archives: ArchiveDownload[];
}

/** Python's own files. Their addresses are relative to the asset folder. */
export interface Manifest {
  worker: Download;
  script: Download;
  xzWorker: string;
  /** The core, which is enough for most programs, and the rest. */
  wasm: Download[];
  start: ArchiveDownload;
  bundles: Record<string, Bundle>;
}

/** The bundle that errors, apps and graders need. It follows the first start unasked. */
export const TOOLS = "kodizi-tools";
export const [COMMON, REST] = ["stdlib-common", "stdlib-rest"];

export type FirstFiles = Pick<Manifest, "worker" | "script" | "wasm" | "start">;

/** The addresses of what a first run needs. */
function firstFiles({ worker, script, wasm, start }: FirstFiles): string[] {
  return [worker, script, wasm[0], start].map(({ url }) => url);
}

export function wasmParts({ wasm }: Pick<Manifest, "wasm">, isWhole: boolean): Download[] {
  return isWhole ? wasm : wasm.slice(0, 1);
}

export function allFiles(manifest: Manifest, more: Record<string, Bundle>): string[] {
  const archives = Object.values({ ...manifest.bundles, ...more }).flatMap((each) => each.archives);
  return [...firstFiles(manifest), ...[...manifest.wasm, ...archives].map(({ url }) => url)];
}

/** Where a snapshot is stored. Python reads the language and the time zone as it starts. */
export function snapshotAddress(manifest: FirstFiles): string {
  const { userAgent, language } = navigator;
  const date = new Date();
  const offsets = [0, 6].map((month) => new Date(date.getFullYear(), month).getTimezoneOffset());
  const origin = [...firstFiles(manifest), userAgent, language, ...offsets];
  return `snapshot?${encodeURIComponent(origin.join(" "))}`;
}
