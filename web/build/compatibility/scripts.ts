/** Finds the APIs that are too new. TypeScript tells what a name means, as in `set.union`. */

import type { Identifier } from "@mdn/browser-compat-data";
import ts from "typescript";
import { child, DATA, lackedBy } from "./support.ts";

const { api, javascript } = DATA;
/** The code tests for these before it uses them, and the page works without them. */
const OPTIONAL = new Set([
  api.CSS.highlights_static,
  api.Highlight,
  api.Highlight.add,
  api.HighlightRegistry.set,
]);

export function tooNewInScripts(files: string[]): string[] {
  const program = ts.createProgram(files, {
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.Preserve,
    allowImportingTsExtensions: true,
    strict: true,
    types: [],
  });
  const checker = program.getTypeChecker();
  const isBuiltIn = (symbol: ts.Symbol | undefined) =>
    symbol?.declarations?.some((each) => program.isSourceFileDefaultLibrary(each.getSourceFile()));

  /** Where MDN may list `name`: under the type that it is read from, a base of that, or its declarer. */
  function member(type: ts.Type, name: string): Identifier | undefined {
    const apparent = checker.getApparentType(type.getNonNullableType());
    const symbol = apparent.getProperty(name);
    if (!isBuiltIn(symbol)) return undefined;
    const owners = [...lineage(apparent), ...(symbol?.declarations ?? []).map(ownerOf)];
    return owners.map((owner) => listed(owner ?? "", name)).find(Boolean);
  }

  function lineage({ symbol }: ts.Type): string[] {
    if (!symbol) return [];
    const bases = checker.getDeclaredTypeOfSymbol(symbol).getBaseTypes() ?? [];
    return [symbol.name, ...bases.flatMap(lineage)];
  }

  function featureOf(node: ts.Node): Identifier | undefined {
    if (ts.isRegularExpressionLiteral(node)) {
      if (/\/\w*v\w*$/.test(node.text)) return javascript.builtins.RegExp.unicodeSets;
      if (/(?<!\\)\(\?[ims-]+:/.test(node.text)) return javascript.regular_expressions.modifier;
    }
    if (!ts.isIdentifier(node) || ts.isPartOfTypeNode(node)) return undefined;
    const { parent, text } = node;
    if (ts.isPropertyAccessExpression(parent) && parent.name === node) {
      return member(checker.getTypeAtLocation(parent.expression), text);
    }
    if (ts.isBindingElement(parent) && ts.isObjectBindingPattern(parent.parent)) {
      return member(checker.getTypeAtLocation(parent.parent), text);
    }
    return isBuiltIn(checker.getSymbolAtLocation(node)) ? listed("", text) : undefined;
  }

  return files.flatMap((name) => {
    const file = program.getSourceFile(name) as ts.SourceFile;
    const problems: string[] = [];
    const visit = (node: ts.Node) => {
      const feature = featureOf(node);
      const lacking = feature && !OPTIONAL.has(feature) && lackedBy(feature);
      if (lacking) {
        const { line } = file.getLineAndCharacterOfPosition(node.getStart());
        problems.push(`${name}:${line + 1}: ${node.getText()} is not in ${lacking}.`);
      }
      ts.forEachChild(node, visit);
    };
    visit(file);
    return problems;
  });
}

/** The interface, namespace or global variable that a member is declared in. */
function ownerOf(declaration: ts.Node): string | undefined {
  const owner = ts.findAncestor(
    declaration.parent,
    (node) => "name" in node && !ts.isPropertySignature(node),
  ) as ts.NamedDeclaration | undefined;
  return owner?.name?.getText();
}

function listed(owner: string, name: string): Identifier | undefined {
  const { builtins } = javascript;
  const find = (key: string) =>
    child(api, key) ?? child(builtins, key) ?? child(builtins.Intl, key);
  if (!owner) return find(name) ?? child(api.Window, name);
  const group = find(owner.replace(/^Readonly|Constructor$|(?<=^Iterator)Object$/g, ""));
  return child(group, name) ?? child(group, `${name}_static`);
}
