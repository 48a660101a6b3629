import { button, setEnabled } from "../shared/button.ts";
import { element } from "../shared/dom.ts";
import { t } from "./messages.ts";

type Action = "restore" | "reset" | "edit" | "run" | "stop";

/** The second tap of a double tap on Run would land on Stop. */
const DOUBLE_TAP_MS = 500;

/** The buttons in a trace's heading. Run and Stop share one place, as do Reset and its undoing. */
export class Actions {
  readonly element: HTMLElement;
  readonly buttons: Record<Action, HTMLButtonElement>;
  #pressed: Element | null = null;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(actions: Record<Action, () => void>) {
    this.buttons = {
      restore: button(t("restore"), actions.restore, { icon: "undo", look: "icon" }),
      reset: button(t("reset"), actions.reset, { icon: "reset", look: "icon" }),
      edit: button(t("edit"), actions.edit, { icon: "edit", look: "quiet" }),
      run: button(t("run"), actions.run, { icon: "play", keys: "Ctrl+Enter" }),
      stop: button(t("stop"), actions.stop, { icon: "stop" }),
    };
    this.element = element("div", { class: "kz-actions" }, ...Object.values(this.buttons));
    this.element.addEventListener("click", (event) => this.#guard(event), { capture: true });
  }

  /** `detail` counts the clicks in quick succession. It is 0 for a key, which is always meant. */
  #guard(event: MouseEvent): void {
    const { run, stop } = this.buttons;
    const pressed = (event.target as Element).closest("button");
    const isOtherButton = pressed !== this.#pressed;
    this.#pressed = pressed;
    if (event.detail > 1 && isOtherButton) event.stopPropagation();
    else if (!event.detail) setEnabled(stop, true);
    else if (pressed === run) {
      setEnabled(stop, false);
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => setEnabled(stop, true), DOUBLE_TAP_MS);
    }
  }

  draw(state: { busy: boolean; editing: boolean; changed: boolean; restorable: boolean }): void {
    const { restore, reset, edit, run, stop } = this.buttons;
    const focused = document.activeElement;
    restore.hidden = state.changed || !state.restorable;
    reset.hidden = !state.changed;
    run.hidden = state.busy;
    stop.hidden = !state.busy;
    run.dataset.look = state.editing ? "primary" : "";
    if (focused instanceof HTMLElement && focused.hidden && this.element.contains(focused)) {
      const pair = focused === run || focused === stop ? [run, stop] : [reset, restore];
      (pair.find((other) => !other.hidden) ?? edit).focus({ preventScroll: true });
    }
  }
}
