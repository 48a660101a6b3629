import { type Child, element } from "../shared/dom.ts";

/** A message with what it is about, and the buttons that answer it. */
export function notice(
  name: string,
  text: string,
  buttons: Child[] = [],
  subject?: Child,
): HTMLElement {
  return element(
    "div",
    { class: "kz-notice", "data-notice": name },
    element("p", { role: name === "failure" ? "alert" : "status" }, text),
    subject,
    buttons.some(Boolean) && element("div", { class: "kz-button-row" }, ...buttons),
  );
}

export function textView(text: string): HTMLElement {
  return element("pre", { class: "kz-work-text" }, text);
}
