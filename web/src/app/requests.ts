/** What the reader did, read from the controls that kodizi/kit/controls.py writes. */

export type Field = HTMLInputElement | HTMLSelectElement;

/** The `Event` of kodizi/runtime/app_driver.py. */
export interface AppEvent {
  kind: "value" | "number" | "link";
  name: string;
  value: unknown;
  fields: Record<string, string>;
}

export interface Request {
  origin: "press" | "input" | "timer" | "link";
  event: AppEvent;
  /** Tells the control from all others, in this view and in later ones. */
  control: string;
  /** The fields that the event reports, each with the value that it had. */
  sent: Map<Field, string>;
  onAnswer?(): void;
}

export function shownValue(field: Field): string {
  const isFlag = field instanceof HTMLInputElement && field.type === "checkbox";
  return isFlag ? String(field.checked) : field.value;
}

export function isEnabled(control: Element): boolean {
  return control.getAttribute("aria-disabled") !== "true" || control.hasAttribute("data-held");
}

export function signature(control: HTMLElement): string {
  return `${control.dataset.action}${control.textContent}`;
}

export function pressOf(control: HTMLElement, origin: "press" | "timer" = "press"): Request {
  const [name, value] = JSON.parse(control.dataset.action as string);
  const typed = [...(control.closest("form")?.querySelectorAll<Field>("[data-typed]") ?? [])];
  const fields = Object.fromEntries(typed.map((field) => [field.name, field.value]));
  return {
    origin,
    event: { kind: "value", name, value, fields },
    control: signature(control),
    sent: new Map(typed.map((field) => [field, field.value])),
  };
}

export function inputOf(field: Field): Request {
  const text = shownValue(field);
  const isNumber = field.type === "range";
  return {
    origin: "input",
    event: {
      kind: isNumber ? "number" : "value",
      name: field.name,
      value: isNumber || field.type === "text" ? text : JSON.parse(text),
      fields: {},
    },
    control: field.name,
    sent: new Map([[field, text]]),
  };
}

export function linkOf(text: string): Request {
  const event: AppEvent = { kind: "link", name: "", value: text, fields: {} };
  return { origin: "link", event, control: "", sent: new Map() };
}
