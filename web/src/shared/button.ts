import { element } from "./dom.ts";
import { type IconName, icon } from "./icons.ts";

export interface ButtonOptions {
  icon?: IconName;
  /** "icon" shows the label only to screen readers and as a tooltip. */
  look?: "primary" | "quiet" | "icon";
  /** The keyboard shortcut, for the tooltip. */
  keys?: string;
}

export function button(
  label: string,
  action: () => void,
  options: ButtonOptions = {},
): HTMLButtonElement {
  const made = element("button", { type: "button", class: "kz-button" });
  relabel(made, label, options);
  made.addEventListener("click", () => {
    if (made.getAttribute("aria-disabled") !== "true") action();
  });
  return made;
}

export function relabel(made: HTMLButtonElement, label: string, options: ButtonOptions): void {
  made.replaceChildren(element("span", { class: "kz-label" }, label));
  if (options.icon) made.prepend(icon(options.icon));
  if (options.look) made.dataset.look = options.look;
  if (options.keys) made.title = `${label} (${options.keys})`;
  else if (options.look === "icon") made.title = label;
}

/** Unlike `disabled`, this leaves the keyboard's focus where it is. */
export function setEnabled(control: HTMLElement, enabled: boolean): void {
  const disabled = String(!enabled);
  if (control.getAttribute("aria-disabled") !== disabled) {
    control.setAttribute("aria-disabled", disabled);
  }
}

/** An app marks the button that closes its form with `aria-keyshortcuts="Escape"`. */
export function pressEscapeButton(within: Element): boolean {
  const closer = within.querySelector<HTMLElement>('[aria-keyshortcuts="Escape"]');
  closer?.click();
  return Boolean(closer);
}
