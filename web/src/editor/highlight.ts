import { HighlightStyle } from "@codemirror/language";
import { highlightCode, tags } from "@lezer/highlight";
import { parser } from "@lezer/python";
import { element } from "../shared/dom.ts";

/** The classes of kodizi/render/listing.py, so that one style sheet colours all code. */
export const highlightStyle = HighlightStyle.define([
  { tag: tags.comment, class: "c" },
  { tag: [tags.keyword, tags.bool, tags.null], class: "k" },
  { tag: [tags.string, tags.escape], class: "s" },
  { tag: tags.number, class: "m" },
  {
    tag: [tags.function(tags.definition(tags.variableName)), tags.definition(tags.className)],
    class: "nf",
  },
  { tag: tags.function(tags.variableName), class: "nb" },
]);

/** A listing like the built ones, for a stepper to show beside a reader's own code. */
export function highlightedListing(code: string): HTMLElement {
  const text = code.replace(/\n$/, "");
  const lines = text.split("\n").map((line) => {
    return element("span", { style: `--kz-indent:${line.search(/[^ ]|$/)}` });
  });
  let number = 0;
  highlightCode(
    text,
    parser.parse(text),
    highlightStyle,
    (piece, name) => lines[number].append(name ? element("span", { class: name }, piece) : piece),
    () => number++,
  );
  const listing = element("pre", { class: "kz-listing kz-code", translate: "no" });
  for (const line of lines) listing.appendChild(line).append("\n");
  return listing;
}
