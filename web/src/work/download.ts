/** An example as a `.py` file that carries the course's files that it needs. */

import { type Unzipped, unzipSync, zipSync } from "fflate";
import catalogue from "../../../src/kodizi/messages/sharing.json" with { type: "json" };
import { translator } from "../shared/translate.ts";
import { publishedUrl, site, siteRoot } from "../site.ts";
import type TraceElement from "../trace/element.ts";
import { base64, offerFile, slug } from "./files.ts";

/** The archive of kodizi's own Python sources; web/build/work.ts makes it. */
declare const KODIZI_KIT: string;

const t = translator(catalogue);
const IMPORT = /\b(?:from[ \t]+[^\s#]+[ \t]+)?import\b(?:[ \t]*\([^)]*\)|(?:\\\r?\n|.)*)/g;
const COMPUTED_IMPORT = /\b(?:import_module|__import__|runpy)\b/;
const USES_FILES = /\b(?:open|Path|read_\w+|load\w*|genfromtxt|listdir|scandir|glob|connect)\(/;
/** These must stay ahead of every other statement. */
const UP_TO_FUTURE = /^.*^from __future__ import(?:[ \t]*\([^)]*\))?[^\n]*\n/ms;

export async function download({ code, path, key }: TraceElement): Promise<void> {
  const mayNeedFiles = /import/.test(code) || USES_FILES.test(code);
  const files = mayNeedFiles ? neededFiles(code, await unzip(publishedUrl(site().files))) : {};
  const hasData = Object.keys(files).some((name) => !name.endsWith(".py"));
  const usesKit = [code, ...sources(files)].some((text) => importedNames(text).includes("kodizi"));
  if (usesKit) Object.assign(files, await unzip(`${siteRoot()}assets/kodizi/${KODIZI_KIT}`));
  let text = code.replace(/\n*$/, "\n");
  if (Object.keys(files).length) {
    const [head = ""] = UP_TO_FUTURE.exec(text) ?? [];
    text = head + setUp(files, path, hasData, usesKit) + text.slice(head.length);
  }
  const stem = key.startsWith("id:") ? key.slice(3) : path.replace(/^.*\/|\.py$/g, "");
  // With the prefix, the file cannot hide a module that it imports, as `random.py` would.
  const name = importedNames(text).includes(slug(stem)) ? `${t("example")}_${stem}` : stem;
  offerFile(`${slug(name)}.py`, "text/x-python", text);
}

/** Follows imports by name alone, so it may take a file too many, but none too few. */
function neededFiles(code: string, course: Unzipped): Unzipped {
  const needed: Unzipped = {};
  const names = Object.keys(course).filter((name) => !name.endsWith("/"));
  const texts = [code];
  for (const text of texts) {
    const imported = new Set(importedNames(text));
    const takesAll = COMPUTED_IMPORT.test(text);
    const takesData = USES_FILES.test(text);
    for (const name of names) {
      const [folder, stem] = name.replace(/\.py$/, "").split("/").slice(-2);
      const module = stem === "__init__" ? folder : stem;
      const isStarred = imported.has("*") && imported.has(folder);
      const isNeeded = name.endsWith(".py")
        ? takesAll || isStarred || imported.has(module)
        : takesData;
      if (!isNeeded || name in needed) continue;
      needed[name] = course[name];
      texts.push(...sources({ [name]: course[name] }));
    }
  }
  return needed;
}

function importedNames(code: string): string[] {
  const statements = code.normalize("NFC").match(IMPORT) ?? [];
  return statements.flatMap((statement) => statement.match(/[\p{L}\p{N}_]+|\*/gu) ?? []);
}

function sources(files: Unzipped): string[] {
  const modules = Object.keys(files).filter((name) => name.endsWith(".py"));
  return modules.map((name) => new TextDecoder().decode(files[name]));
}

function setUp(files: Unzipped, path: string, hasData: boolean, usesKit: boolean): string {
  const { code_dir, language, decimal, percent } = site().job;
  const literal = JSON.stringify;
  const folders = [path.slice(0, path.lastIndexOf("/")), code_dir, ...(usesKit ? ["."] : [])];
  const locale = [language, decimal, percent].map((text) => literal(text)).join(", ");
  const lines = [
    `# ${t("set_up")}`,
    "def _kodizi():",
    "    import atexit, base64, io, os, shutil, sys, tempfile, zipfile",
    `    files = "${base64(zipSync(files))}"`,
    "    root = tempfile.mkdtemp()",
    "    atexit.register(shutil.rmtree, root, ignore_errors=True)",
    "    zipfile.ZipFile(io.BytesIO(base64.b64decode(files))).extractall(root)",
    `    sys.path[:0] = [os.path.join(root, folder) for folder in ${literal(folders)}]`,
    hasData && "    os.makedirs(sys.path[0], exist_ok=True)",
    hasData && "    os.chdir(sys.path[0])",
    hasData && `    globals()["__file__"] = os.path.join(root, ${literal(path)})`,
    usesKit && "    from kodizi.runtime.formatting import Locale",
    usesKit && `    Locale.language, Locale.decimal, Locale.percent = ${locale}`,
    "_kodizi()",
    `# ${t("starts_here")}`,
  ];
  return `${lines.filter(Boolean).join("\n")}\n\n`;
}

async function unzip(url: string): Promise<Unzipped> {
  const response = await fetch(url);
  return unzipSync(new Uint8Array(await response.arrayBuffer()));
}
