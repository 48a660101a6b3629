/**
 * Makes `parent`'s children equal to `wanted`, keeping the nodes that are there. Styling and laying
 * out new elements is most of a step's cost. Nodes are matched by position, and have no listeners.
 */
export function patchChildren(parent: Node, wanted: Iterable<Node>): void {
  let present = parent.firstChild;
  for (const node of [...wanted]) {
    const next = present?.nextSibling ?? null;
    if (present) patch(present, node);
    else parent.appendChild(node);
    present = next;
  }
  while (present) {
    const extra: ChildNode = present;
    present = extra.nextSibling;
    extra.remove();
  }
}

function patch(present: ChildNode, wanted: Node): void {
  if (present.isEqualNode(wanted)) return;
  if (present.nodeName !== wanted.nodeName) present.replaceWith(wanted);
  else if (present instanceof Element && wanted instanceof Element) {
    for (const name of present.getAttributeNames()) {
      if (!wanted.hasAttribute(name)) present.removeAttribute(name);
    }
    for (const name of wanted.getAttributeNames()) {
      const value = wanted.getAttribute(name) ?? "";
      if (present.getAttribute(name) !== value) present.setAttribute(name, value);
    }
    patchChildren(present, wanted.childNodes);
  } else present.nodeValue = wanted.nodeValue;
}
