/** Gives an exercise fresh numbers, which Python draws from the author's own code. */

import { CallError, call, LoadError } from "../python/client.ts";
import { loadingView } from "../python/view.ts";
import { button, setEnabled } from "../shared/button.ts";
import { element } from "../shared/dom.ts";
import { type Deal, isCount, isFlag, isList, isRecord, isText, type Target } from "./data.ts";
import { t } from "./messages.ts";
import type { Answer, Sheet } from "./sheet.ts";

/** A small pool of numbers can give the same question twice in a row. */
const MOST_TRIES = 5;

export class Dealer {
  readonly built: Deal;
  readonly #button = button(t("deal"), () => this.#deal(), { icon: "reset" });
  readonly #loading = element("div", { class: "kz-exercise-loading" });

  constructor(
    private readonly sheet: Sheet,
    private readonly onDeal: () => void,
    private readonly answer: Answer,
  ) {
    this.built = sheet.data.deal;
    sheet.actions.append(this.#button);
    sheet.feedback.after(this.#loading);
  }

  show(deal: Deal): void {
    this.sheet.data.deal = deal;
    for (const slot of this.sheet.root.querySelectorAll<HTMLElement>("span[data-value]")) {
      const name = slot.dataset.value ?? "";
      if (Object.hasOwn(deal.values, name)) slot.textContent = deal.values[name];
    }
  }

  /** A saved deal, for this exercise as it is now. Nothing, if it lacks a value that is shown. */
  fitted(saved: unknown): Deal | undefined {
    if (saved === this.built) return this.built;
    if (!this.#accepts(saved)) return undefined;
    if (saved.values["@parts"] === this.built.values["@parts"]) return saved;
    // Parts were added or removed, so the numbers of the remarks may now name other ones.
    const fields = saved.fields.map(({ targets }) => ({
      targets: targets.map((target) => ({ ...target, remark: null })),
    }));
    return { ...saved, fields };
  }

  #accepts(saved: unknown): saved is Deal {
    if (!isRecord(saved) || !isRecord(saved.values) || !isList(saved.right, isFlag)) return false;
    const { values, fields, right } = saved;
    const isField = (field: unknown): field is object =>
      isRecord(field) && isList(field.targets, isTarget) && field.targets.length > 0;
    return (
      Object.keys(this.built.values).every((name) => isText(values[name])) &&
      right.length === this.built.right.length &&
      isList(fields, isField) &&
      fields.length === this.built.fields.length
    );
  }

  async #deal(): Promise<void> {
    const { sheet } = this;
    setEnabled(this.#button, false);
    this.#loading.replaceChildren(loadingView(() => this.#deal()));
    try {
      this.show(await this.#draw());
      this.#loading.replaceChildren();
      this.answer.clear();
      this.onDeal();
      sheet.setSolved(sheet.times, false);
      sheet.say("neutral", t("dealt"));
      sheet.changed();
    } catch (error) {
      if (error instanceof CallError) sheet.say("neutral", t("deal_failed"));
      else if (!(error instanceof LoadError)) throw error;
    } finally {
      setEnabled(this.#button, true);
    }
  }

  async #draw(tries = MOST_TRIES): Promise<Deal> {
    const { spec, deal: before } = this.sheet.data;
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    const deal = await call<Deal>("kodizi.runtime.exercises.prepare:deal", { spec, seed });
    const isNew = JSON.stringify(deal.values) !== JSON.stringify(before.values);
    return isNew || tries === 1 ? deal : this.#draw(tries - 1);
  }
}

function isTarget(target: unknown): target is Target {
  return (
    isRecord(target) &&
    isFlag(target.right) &&
    (target.remark === null || isCount(target.remark)) &&
    [target.low, target.high].every(Number.isFinite) &&
    !("text" in target)
  );
}
