/** What the editor shares with its stand-in. */

import catalogue from "../../../src/kodizi/messages/editor.json" with { type: "json" };
import { button } from "../shared/button.ts";
import { element, keepKeysInside } from "../shared/dom.ts";
import { translator } from "../shared/translate.ts";

const t = translator(catalogue);
const TOOLS = ["dedent", "indent", "undo"] as const;

export function fieldLabels(): Record<string, string> {
  return { "aria-label": t("label"), "aria-description": t("keys") };
}

/** Keyboards get a reminder of the keys; phones, which have no Tab or Ctrl, get buttons. */
export function editorFrame(use: (tool: (typeof TOOLS)[number]) => void): HTMLElement {
  const tools = TOOLS.map((name) => {
    const made = button(t(name), () => use(name), { icon: name, look: "icon" });
    // Taking the focus would close the phone's keyboard.
    made.addEventListener("mousedown", (event) => event.preventDefault());
    return made;
  });
  const keys = element("span", { class: "kz-caption" }, t("keys"));
  const footer = element("div", { class: "kz-editor-footer" }, keys, ...tools);
  const frame = element("div", { class: "kz-editor kz-code", translate: "no" }, footer);
  keepKeysInside(frame);
  return frame;
}
