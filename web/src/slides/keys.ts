/** Which keys belong to the slides, and which to whatever has the focus. */

export type Command =
  | "forward"
  | "back"
  | "next_slide"
  | "previous_slide"
  | "first"
  | "last"
  | "overview"
  | "notes"
  | "full_screen"
  | "pause"
  | "escape";

const COMMANDS: Record<string, Command> = {
  ArrowRight: "forward",
  PageDown: "forward",
  " ": "forward",
  ArrowLeft: "back",
  PageUp: "back",
  ArrowDown: "next_slide",
  ArrowUp: "previous_slide",
  Home: "first",
  End: "last",
  o: "overview",
  s: "notes",
  f: "full_screen",
  b: "pause",
  ".": "pause",
  Escape: "escape",
};

const WRITING = "textarea, select, [contenteditable], .cm-editor";
const PRESSABLE = "button, summary";

export function commandOf(event: KeyboardEvent): Command | undefined {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return undefined;
  const { key } = event;
  const target = event.target as Element;
  if (target.closest(WRITING)) return undefined;
  // A clicker sends these, and must still work after a click on a slider or a choice.
  const isClicker = key === "PageDown" || key === "PageUp";
  if (!isClicker && target.closest("input, .kz-parsons")) return undefined;
  if (key === " " && target.closest(PRESSABLE)) return undefined;
  if (key === " " && event.shiftKey) return "back";
  return COMMANDS[key.length === 1 ? key.toLowerCase() : key];
}

/** A trace with the focus goes line by line, and passes an arrow on at its ends. */
export function isTraceFirst(event: KeyboardEvent): boolean {
  return !event.key.startsWith("Page") && Boolean((event.target as Element).closest(".kz-stepper"));
}
