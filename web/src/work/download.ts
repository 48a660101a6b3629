/** An example as a `.py` file that carries the course's files that it needs. */

import { strToU8, type Unzipped, unzipSync, zipSync } from "fflate";
import { takePacks } from "../python/data-index.ts";
import { publishedUrl, site, siteRoot } from "../site.ts";
import type { CodeWidget } from "./code-widget.ts";
import { base64, offerFile, slug } from "./files.ts";
import { importedNames, mayNeedFiles, namedData, neededFiles, sources } from "./needs.ts";
import { t } from "./sharing-messages.ts";

/** From web/build/work.ts: the archive of kodizi's Python sources, and course_files.py's text. */
declare const KODIZI_KIT: string;
declare const KODIZI_COURSE_FILES: string;

/** These must stay ahead of every other statement. */
const UP_TO_FUTURE = /^.*^from __future__ import(?:[ \t]*\([^)]*\))?[^\n]*\n/ms;

/** A block of a session comes with the blocks before it. */
export async function download(widget: CodeWidget): Promise<void> {
  const { path, key, seat } = widget;
  const asCell = widget.localName === "kodizi-cell" ? await import("./cell-script.ts") : undefined;
  const own = asCell?.withValuePrinted(widget.code) ?? widget.code;
  const code = [...(seat?.session.codeBefore(seat) ?? []), own].join("\n\n");
  const files = mayNeedFiles(code) ? await filesFor(code) : {};
  const usesKit = [code, ...sources(files)].some((text) => importedNames(text).includes("kodizi"));
  const kit = usesKit ? await unzip(`${siteRoot()}assets/kodizi/${KODIZI_KIT}`) : undefined;
  let text = code.replace(/\n*$/, "\n");
  const [head = ""] = UP_TO_FUTURE.exec(text) ?? [];
  const unpacking = kit || Object.keys(files).length ? setUp(code, path, files, kit) : "";
  text = head + unpacking + (asCell?.displayFor(code) ?? "") + text.slice(head.length);
  const stem = key.startsWith("id:") ? key.slice(3) : path.replace(/^.*\/|\.py$/g, "");
  // With the prefix, the file cannot hide a module that it imports, as `random.py` would.
  const name = importedNames(text).includes(slug(stem)) ? `${t("example")}_${stem}` : stem;
  offerFile(`${slug(name)}.py`, "text/x-python", text);
}

async function filesFor(code: string): Promise<Unzipped> {
  const course = await unzip(publishedUrl(site().files));
  const packs = takePacks(course);
  for (const { files } of packs) for (const name in files) course[name] = new Uint8Array();
  const needed = neededFiles(code, course);
  const wanted = packs.filter(({ files }) => Object.keys(files).some((name) => name in needed));
  const data = await Promise.all(wanted.map(({ url }) => unzip(publishedUrl(url))));
  return Object.assign(needed, ...data);
}

function setUp(code: string, path: string, files: Unzipped, kit: Unzipped | undefined): string {
  const { code_dir, language, decimal, percent } = site().job;
  const literals = (...values: unknown[]) => values.map((each) => JSON.stringify(each)).join(", ");
  const folder = path.slice(0, path.lastIndexOf("/"));
  const named = namedData([code, ...sources(files)], Object.keys(files), folder);
  const isBeside = code.includes("__file__") ? "True" : "False";
  const archive = zipSync({ ...files, ...kit, "_course_files.py": strToU8(KODIZI_COURSE_FILES) });
  const lines = [
    `# ${t("set_up")}`,
    "def _kodizi():",
    "    import base64, io, sys, tempfile, zipfile",
    `    files = "${base64(archive)}"`,
    "    root = tempfile.mkdtemp()",
    "    zipfile.ZipFile(io.BytesIO(base64.b64decode(files))).extractall(root)",
    "    sys.path.insert(0, root)",
    "    from _course_files import set_up",
    `    set_up(root, ${literals(path, code_dir, named)}, ${isBeside})`,
    kit && "    from kodizi.runtime.formatting import SiteLocale",
    kit && `    SiteLocale(${literals(language, decimal, percent)}).__enter__()`,
    "_kodizi()",
    `# ${t("starts_here")}`,
  ];
  return `${lines.filter(Boolean).join("\n")}\n\n`;
}

async function unzip(url: string): Promise<Unzipped> {
  const response = await fetch(url);
  return unzipSync(new Uint8Array(await response.arrayBuffer()));
}
