/** Finds the properties, values, functions, selectors and rules of a style sheet that are too new. */

import type { Identifier } from "@mdn/browser-compat-data";
import { type CssNode, parse, walk } from "css-tree";
import { withoutScriptingQuery } from "../browsers.ts";
import { child, DATA, lackedBy } from "./support.ts";

const { css } = DATA;
/** A page looks a little plainer without these, and works the same. */
const OPTIONAL = new Set(
  `cursor scrollbar-width overflow-anchor content-visibility contain-intrinsic-height text-wrap
  text-decoration resize field-sizing zoom font-family math-depth :highlight
  @page break-after break-before print-color-adjust box-decoration-break`.split(/\s+/),
);
/** Written for one browser, or given its prefix by esbuild. */
const PREFIXED = /^:?-|^(user-select|mask-image)\b/;

export function tooNewInStyles(name: string, text: string): string[] {
  const problems: string[] = [];
  walk(
    parse(withoutScriptingQuery(text), { positions: true, parseCustomProperty: true }),
    function (node) {
      const [label, feature] = featureOf(node, this.declaration?.property ?? "") ?? [];
      const lacking = lackedBy(feature);
      if (!label || !lacking || OPTIONAL.has(label) || PREFIXED.test(label)) return;
      problems.push(`${name}:${node.loc?.start.line}: ${label} is not in ${lacking}.`);
    },
  );
  return problems;
}

function featureOf(node: CssNode, property: string): [string, Identifier | undefined] | undefined {
  switch (node.type) {
    case "Declaration":
      return [node.property, child(css.properties, node.property)];
    case "Identifier":
      if (OPTIONAL.has(property)) return undefined;
      return [`${property}: ${node.name}`, child(child(css.properties, property), node.name)];
    case "Function": {
      const groups = [css.types, css.types.color, css.types.image, css.types.gradient];
      return [`${node.name}()`, groups.map((group) => child(group, node.name)).find(Boolean)];
    }
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [`:${node.name}`, child(css.selectors, node.name)];
    case "Atrule":
      return [`@${node.name}`, child(css["at-rules"], node.name)];
    case "Feature":
      return [`(${node.name})`, child(css["at-rules"].media, node.name)];
  }
}
