/** Writes the licence notice of every package that went into the assets. */

import { readdirSync, readFileSync } from "node:fs";
import type { Output } from "./output.ts";

const PACKAGE_FOLDER = /^(.*node_modules\/(?:@[^/]+\/)?[^/.][^/]*)\//;
// Its npm package holds no licence text.
const PYODIDE = `Pyodide is under the Mozilla Public License 2.0: https://www.mozilla.org/MPL/2.0/
Its source is at https://github.com/pyodide/pyodide. It holds CPython and its standard library,
Copyright (c) 2001 Python Software Foundation, under the PSF License, whose text and third-party
notices are at https://docs.python.org/3.14/license.html. Here the library is split into archives
and partly compiled, and the WebAssembly travels in two parts; the code is unchanged.`;
// This one has its notices at the top of its script, and no text either.
const XZ = `Under the MIT License, https://opensource.org/license/mit, by Tim Perry. Its source is at
https://github.com/httptoolkit/xz-decompress. Based on xzwasm (c) Steve Sanderson, MIT License.
Contains xz-embedded by Lasse Collin and Igor Pavlov, public domain, and walloc (c) 2020 Igalia,
S.L., MIT License.`;
const WITHOUT_FILE: Record<string, string> = { pyodide: PYODIDE, "xz-decompress": XZ };

export function writeNotices(output: Output): void {
  const folders = new Set([...output.inputs].map((input) => PACKAGE_FOLDER.exec(input)?.[1]));
  const notices = [...folders].flatMap((folder) => (folder ? [notice(folder)] : []));
  output.files.set("LICENSES.txt", `${[...new Set(notices)].sort().join("\n\n\n")}\n`);
}

function notice(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const text = WITHOUT_FILE[name] ?? licenceText(folder);
  if (!text) throw new Error(`${name} has no licence text to pass on.`);
  return `=== ${name} ${version}${license ? ` (${license})` : ""} ===\n\n${text.trim()}`;
}

/** A few packages have theirs only as a section of the README. */
function licenceText(folder: string): string | undefined {
  const read = (name: RegExp) => {
    const file = readdirSync(folder).find((entry) => name.test(entry));
    return file && readFileSync(`${folder}/${file}`, "utf8");
  };
  return read(/^licen[cs]e/i) ?? read(/^readme/i)?.match(/^#+ Licen[cs]e\s([^#]+)/m)?.[1];
}
