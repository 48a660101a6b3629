import { button } from "../shared/button.ts";
import { element } from "../shared/dom.ts";
import { t } from "./messages.ts";

type Action = "restore" | "reset" | "edit" | "run" | "stop";

/** The buttons in a trace's heading. Run and Stop share one place, as do Reset and its undoing. */
export class Actions {
  readonly element: HTMLElement;
  readonly buttons: Record<Action, HTMLButtonElement>;

  constructor(actions: Record<Action, () => void>) {
    this.buttons = {
      restore: button(t("restore"), actions.restore, { icon: "undo", look: "icon" }),
      reset: button(t("reset"), actions.reset, { icon: "reset", look: "icon" }),
      edit: button(t("edit"), actions.edit, { icon: "edit", look: "quiet" }),
      run: button(t("run"), actions.run, { icon: "play", keys: "Ctrl+Enter" }),
      stop: button(t("stop"), actions.stop, { icon: "stop" }),
    };
    this.element = element("div", { class: "kz-actions" }, ...Object.values(this.buttons));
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
