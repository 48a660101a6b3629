/** Which of the course's files a program needs. It goes by names alone, and may take too many. */

import type { Unzipped } from "fflate";

const IMPORT = /\b(?:from[ \t]+[^\s#]+[ \t]+)?import\b(?:[ \t]*\([^)]*\)|(?:\\\r?\n|.)*)/g;
const COMPUTED_IMPORT = /\b(?:import_module|__import__|runpy)\b/;
const USES_FILES =
  /\b(?:open|Path|read_\w+|load\w*|genfromtxt|imread|exists|listdir|scandir|walk|glob|connect)\(/;
const STRING = /"[^"\n]*"|'[^'\n]*'/g;
const LISTS_OWN_FOLDER = /\b(?:listdir|scandir|walk)\((?:["']\.\/?["'])?\)|\biterdir\(/;

export function mayNeedFiles(code: string): boolean {
  return /import/.test(code) || USES_FILES.test(code);
}

export function neededFiles(code: string, course: Unzipped): Unzipped {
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

export function importedNames(code: string): string[] {
  const statements = code.normalize("NFC").match(IMPORT) ?? [];
  return statements.flatMap((statement) => statement.match(/[\p{L}\p{N}_]+|\*/gu) ?? []);
}

export function sources(files: Unzipped): string[] {
  const modules = Object.keys(files).filter((name) => name.endsWith(".py"));
  return modules.map((name) => new TextDecoder().decode(files[name]));
}

/** The data below `folder` that the texts name, by file, folder or pattern. Relative to `folder`. */
export function namedData(texts: string[], files: string[], folder: string): string[] {
  const code = texts.join("\n").normalize("NFC");
  const words = (code.match(STRING) ?? []).flatMap((text) => text.slice(1, -1).split(/[/\\]+/));
  const isListed = LISTS_OWN_FOLDER.test(code);
  const isNamed = (part: string) =>
    words.some((word) => {
      const star = word.lastIndexOf("*");
      if (star < 0) return word === part;
      return (
        word.length > 1 &&
        part.startsWith(word.split("*")[0]) &&
        part.endsWith(word.slice(star + 1))
      );
    });
  return files
    .filter((name) => name.startsWith(`${folder}/`) && !name.endsWith(".py"))
    .map((name) => name.slice(folder.length + 1))
    .filter((name) => (isListed && !name.includes("/")) || name.split("/").some(isNamed));
}
