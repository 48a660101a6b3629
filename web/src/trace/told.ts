/** A step's note as nodes. Only the page's own templates are markup; every value is text. */

import type { Step } from "../protocol.ts";

/** In a template, field number n is the character this far past it. */
const FIRST_SLOT = 0xe000;
const SLOT = /[\ue000-\ue0ff]/g;

export function noteNodes(
  { note = "", marked_up }: Step,
  templates: HTMLTemplateElement[],
): Node[] {
  const isWhole = marked_up?.every((part) => typeof part === "string" || templates[part[0]]);
  if (!marked_up || !isWhole) return [new Text(note)];
  return marked_up.flatMap((part, index) => {
    const space = index ? [new Text(" ")] : [];
    return [
      ...space,
      ...(typeof part === "string" ? [new Text(part)] : filled(templates[part[0]], part[1])),
    ];
  });
}

function filled(template: HTMLTemplateElement, values: string[]): Node[] {
  const copy = document.importNode(template.content, true);
  const texts = document.createTreeWalker(copy, NodeFilter.SHOW_TEXT);
  for (let text = texts.nextNode(); text; text = texts.nextNode()) {
    text.nodeValue = (text.nodeValue ?? "").replace(
      SLOT,
      (slot) => values[slot.charCodeAt(0) - FIRST_SLOT] ?? slot,
    );
  }
  return [...copy.childNodes];
}
