/** Gives an exercise fresh numbers, which Python draws from the author's own code. */

import { CallError, call, LoadError } from "../python/client.ts";
import { loadingView } from "../python/view.ts";
import { button, setEnabled } from "../shared/button.ts";
import { element } from "../shared/dom.ts";
import { site } from "../site.ts";
import { type Deal, isCount, isFlag, isList, isRecord, isText, type Target } from "./data.ts";
import { t } from "./messages.ts";
import type { Answer, Sheet } from "./sheet.ts";

/** A small pool of numbers can give the same question twice in a row. */
const MOST_TRIES = 5;
const BUILT_SEED = 0;

/** A deal, and where its answers came from. Only `deal` is in what the first release saved. */
export interface Dealt {
  deal: Deal;
  seed?: number;
  /** The exercise's version at the time. */
  version?: string;
  /** Names all the code that computed the answers. */
  source?: string;
}

export class Dealer {
  readonly built: Deal;
  readonly #button = button(t("deal"), () => this.#deal(), { icon: "reset" });
  readonly #loading = element("div", { class: "kz-exercise-loading" });
  readonly #origin: Pick<Dealt, "version" | "source">;
  dealt: Dealt;

  constructor(
    private readonly sheet: Sheet,
    private readonly onDeal: () => void,
    private readonly answer: Answer,
  ) {
    const { spec, deal } = sheet.data;
    // Text that is added above an exercise moves its lines, and changes nothing.
    const code = JSON.stringify(spec, (name, value) =>
      name === "values" ? Object.keys(value) : /^lines?$/.test(name) ? undefined : value,
    );
    this.#origin = { version: sheet.root.dataset.version, source: checksum(code + site().files) };
    this.built = deal;
    this.dealt = { deal, seed: BUILT_SEED, ...this.#origin };
    sheet.actions.append(this.#button);
    sheet.feedback.after(this.#loading);
    sheet.solution.addEventListener("toggle", () => sheet.solution.open && this.#renewKey());
  }

  async check(): Promise<void> {
    if (!this.#isStale || (await this.#renewKey(() => this.check()))) this.answer.check();
  }

  show(dealt: Dealt): void {
    this.dealt = dealt;
    this.sheet.data.deal = dealt.deal;
    const { values } = dealt.deal;
    for (const slot of this.sheet.root.querySelectorAll<HTMLElement>("span[data-value]")) {
      const name = slot.dataset.value ?? "";
      if (this.#isStale && /^@(answer|key)/.test(name)) slot.textContent = "…";
      else if (Object.hasOwn(values, name)) slot.textContent = values[name];
    }
  }

  /** A saved deal, for this exercise as it is now. Nothing, if it lacks a value that is shown. */
  fitted({ deal, seed, version, source }: Record<string, unknown>): Dealt | undefined {
    const built = { deal: this.built, seed: BUILT_SEED, ...this.#origin };
    if (deal === this.built) return built;
    if (!this.#accepts(deal)) return undefined;
    const shown = Object.entries(this.built.values).filter(([name]) => !name.startsWith("@"));
    if (shown.length && shown.every(([name, text]) => deal.values[name] === text)) return built;
    const text = (value: unknown) => (isText(value) ? value : undefined);
    return {
      deal,
      seed: isCount(seed) ? seed : undefined,
      version: text(version),
      source: text(source),
    };
  }

  get #isStale(): boolean {
    return this.dealt.source !== this.#origin.source;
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

  /** Has today's code answer a saved deal. False if there is nothing to mark by it. */
  async #renewKey(retry: () => void = () => this.#renewKey()): Promise<boolean> {
    if (!this.#isStale) return true;
    const saved = this.dealt;
    const values = { values: saved.deal.values, seed: saved.seed ?? null };
    const found = await this.#ask<Dealt | null>("deal_again", values, retry);
    if (found === undefined || saved !== this.dealt) return false;
    // A deal without its seed may be too rare to find, and the exercise still what it was.
    const isUnchanged =
      saved.seed === undefined &&
      saved.version === this.#origin.version &&
      saved.deal.values["@parts"] === this.built.values["@parts"];
    if (found || isUnchanged) this.show({ ...(found ?? saved), ...this.#origin });
    else await this.#deal("dealt_anew");
    return Boolean(found) || isUnchanged;
  }

  async #deal(news: "dealt" | "dealt_anew" = "dealt"): Promise<void> {
    const { sheet } = this;
    const dealt = await this.#draw();
    if (!dealt) return;
    this.show(dealt);
    this.answer.clear();
    this.onDeal();
    sheet.setSolved(sheet.times, false);
    sheet.say("neutral", t(news));
    sheet.changed();
  }

  async #draw(tries = MOST_TRIES): Promise<Dealt | undefined> {
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    const deal = await this.#ask<Deal>("deal", { seed }, () => this.#deal());
    const isSame = JSON.stringify(deal?.values) === JSON.stringify(this.dealt.deal.values);
    return isSame && tries > 1 ? this.#draw(tries - 1) : deal && { deal, seed, ...this.#origin };
  }

  /** Nothing, if Python failed. The reader is then told why. */
  async #ask<Reply>(name: string, values: object, retry: () => void): Promise<Reply | undefined> {
    const { sheet } = this;
    setEnabled(this.#button, false);
    this.#loading.replaceChildren(loadingView(retry));
    try {
      const { spec } = sheet.data;
      const reply = await call<Reply>(`kodizi.runtime.exercises.prepare:${name}`, {
        spec,
        ...values,
      });
      this.#loading.replaceChildren();
      return reply;
    } catch (error) {
      if (error instanceof CallError) sheet.say("neutral", t("deal_failed"));
      else if (!(error instanceof LoadError)) throw error;
      return undefined;
    } finally {
      setEnabled(this.#button, true);
    }
  }
}

/** FNV-1a. */
function checksum(text: string): string {
  let sum = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) {
    sum = Math.imul(sum ^ text.charCodeAt(index), 0x01000193);
  }
  return (sum >>> 0).toString(16);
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
