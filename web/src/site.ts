/** What the build tells the page's widgets, and where the site's files are. */

import type { Job } from "./protocol.ts";
import type { Bundle } from "./python/manifest.ts";

export interface Site {
  job: Omit<Job, "cells" | "seed">;
  /** The published archive of the course's code folder. */
  files: string;
  /** Published archives of its compiled modules, which only save time. */
  bytecode: string[];
  /** The course's third-party packages. Their addresses are relative to `assets/kodizi/`. */
  bundles: Record<string, Bundle>;
  /** The page's source path. */
  page: string;
  course: string;
}

/** Read afresh for each use: instant navigation replaces the page without reloading scripts. */
export function site(): Site {
  const data = document.querySelector<HTMLElement>("[data-kodizi-site]")?.dataset.kodiziSite;
  if (!data) throw new Error("This page has no kodizi widgets.");
  return JSON.parse(data);
}

/** The site's address, with a final slash. Every bundle is in `assets/kodizi/` below it. */
export function siteRoot(): string {
  return new URL("../../", import.meta.url).href;
}

/** The address of a file that the site's build published. */
export function publishedUrl(name: string): string {
  const path = name.split("/").map(encodeURIComponent).join("/");
  return `${siteRoot()}assets/kodizi-course/${path}`;
}
