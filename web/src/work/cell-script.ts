/** Makes a cell's code print, in a plain script, what the page shows. */

import { parser } from "@lezer/python";

type Syntax = ReturnType<typeof parser.parse>["topNode"];

const DISPLAY = `def display(*values, **options):
    for value in values:
        if value is not None:
            print(repr(value))
`;

export function withValuePrinted(code: string): string {
  let last = lastPart(parser.parse(code).topNode);
  if (last?.name === "StatementGroup") last = lastPart(last);
  const expression = last?.name === "ExpressionStatement" ? last.firstChild : null;
  if (!last || !expression) return code;
  const end = lastPart(last);
  const [from, to] = [expression.from, (end ?? expression).to];
  const text = code.slice(from, to);
  if (/^(?:print|display)\(/.test(text) || /^[ \t]*;/.test(code.slice(to))) return code;
  const value = end?.from === from ? text : `(${text})`; // a tuple without brackets
  return `${code.slice(0, from)}display(${value})${code.slice(to)}`;
}

function lastPart(node: Syntax): Syntax | null {
  let last = node.lastChild;
  while (last?.name === "Comment") last = last.prevSibling;
  return last;
}

/** The definition that `code` needs ahead of it, if any. */
export function displayFor(code: string): string {
  return /\bdisplay\(/.test(code) ? `${DISPLAY}\n\n` : "";
}
