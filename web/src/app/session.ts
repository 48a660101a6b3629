import { CallError, call, LoadError } from "../python/client.ts";
import { t } from "./messages.ts";
import type { Notices } from "./notices.ts";
import { pressOf, type Request } from "./requests.ts";
import { summaryOf } from "./summary.ts";
import { prepareRedraw, type View } from "./view.ts";

type Drawn = { state: string; html: string; saved?: string };
type Reply = Drawn | { refusal: string; field: string };
export type Typed = Record<string, string>;

/** The detail of a "kodizi-change" event. */
export interface Change {
  /** "unfit": the state given to `resume` was not taken, and the app is at its start. */
  cause: Request["origin"] | "typing" | "unfit";
  /** The state as plain data. Missing at the start; null if it cannot be saved. */
  state: string | null | undefined;
  typed: Typed;
  text: string;
}

async function callDriver<Value>(name: string, values: Record<string, unknown>): Promise<Value> {
  const prepared = prepareRedraw();
  return call<Value>(`kodizi.runtime.app_driver:${name}`, values).finally(() => prepared);
}

/**
 * Takes the reader's requests to Python, one at a time. The state stays here between calls,
 * so the worker may be replaced at any moment.
 */
export class Session {
  private readonly source: unknown;
  private readonly first: Drawn;
  private state: string;
  private saved: Change["state"];
  /** Saved work that has yet to be drawn. Requests wait behind it. */
  private resuming?: { saved: string; typed: Typed };
  /** Rises at each `resume`, so that an answer about what it replaced is dropped. */
  private era = 0;
  private isInSight = false;
  private queue: Request[] = [];
  private last?: Request;
  private isBusy = false;
  private isPaused = true;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly host: HTMLElement,
    private readonly view: View,
    private readonly notices: Notices,
  ) {
    this.source = JSON.parse(host.dataset.source as string);
    this.state = host.dataset.state as string;
    this.first = { state: this.state, html: view.root.innerHTML };
    view.root.addEventListener("input", ({ target }) => {
      if ((target as Element).matches("[data-typed]") && !this.resuming) this.tell("typing");
    });
    new IntersectionObserver((entries) => {
      this.isInSight = entries.some(({ isIntersecting }) => isIntersecting);
      if (this.isInSight && this.resuming) void this.work();
    }).observe(host);
  }

  /** Goes on from a saved state, or else from the first. Python waits until the app is in sight. */
  resume(saved: string | undefined, typed: Typed): void {
    this.era++;
    this.queue = this.queue.filter(({ origin }) => origin === "link");
    this.isPaused = true;
    clearTimeout(this.timer);
    if (saved === undefined) this.replace(this.first, typed);
    else this.setResuming({ saved, typed });
    void this.work();
  }

  send(request: Request): void {
    const waiting = this.queue.at(-1);
    const isSameInput = request.origin === "input" && waiting?.origin === "input";
    if (isSameInput && waiting.control === request.control) this.queue.pop();
    if (request.origin !== "timer") this.notices.clear();
    this.queue.push(request);
    this.host.toggleAttribute("data-used", true);
    void this.work();
  }

  /** Also continues after Python has failed to load. */
  async work(): Promise<void> {
    if (this.isBusy) return;
    this.setBusy(true);
    while (this.host.isConnected) {
      if (this.resuming) {
        if ((this.isInSight || this.queue.length) && (await this.drawSaved(this.resuming)))
          continue;
        break;
      }
      const request = this.queue.shift();
      if (!request) break;
      if (!this.view.offers(request)) this.decline(request);
      else if (!(await this.ask(request))) break;
    }
    this.setBusy(false);
    this.setTimer();
  }

  private setBusy(isBusy: boolean): void {
    this.isBusy = isBusy;
    this.host.toggleAttribute("data-busy", isBusy);
  }

  private setResuming(work: Session["resuming"]): void {
    this.resuming = work;
    this.view.root.inert = Boolean(work);
    this.host.toggleAttribute("data-resuming", Boolean(work));
  }

  private replace({ state, html, saved }: Drawn, typed: Typed): void {
    this.setResuming(undefined);
    [this.state, this.saved] = [state, saved];
    this.view.replace(html, typed);
  }

  /** Returns false if Python is not to be had. */
  private async drawSaved({ saved, typed }: { saved: string; typed: Typed }): Promise<boolean> {
    const { era, source } = this;
    this.host.toggleAttribute("data-used", true);
    let reply: Drawn | { unfit: string };
    try {
      reply = await callDriver("resume", {
        source,
        first: this.first.state,
        saved,
      });
    } catch (error) {
      if (error instanceof LoadError) return false;
      reply = { unfit: String(error) };
    }
    if (era !== this.era) return true;
    this.isPaused = "unfit" in reply;
    if ("unfit" in reply) {
      console.warn(`kodizi: saved state was set aside. ${reply.unfit}`);
      this.replace(this.first, {});
      this.tell("unfit");
    } else this.replace(reply, typed);
    return true;
  }

  private tell(cause: Change["cause"]): void {
    const { root, typed } = this.view;
    const detail: Change = { cause, state: this.saved, typed, text: summaryOf(root) };
    this.host.dispatchEvent(new CustomEvent("kodizi-change", { detail }));
  }

  /** Returns false if Python is not to be had; the request then waits for another try. */
  private async ask(request: Request): Promise<boolean> {
    const isPress = request.origin === "press" || request.origin === "link";
    if (isPress) this.view.hold(request.control);
    this.last = request;
    this.isPaused = true;
    const { era } = this;
    try {
      const { source, first, state } = this;
      const values = { source, first: first.state, state, event: request.event };
      const reply = await callDriver<Reply>("respond", values);
      if (era === this.era) this.accept(reply, request);
    } catch (error) {
      if (era !== this.era) return true;
      if (error instanceof LoadError) {
        this.queue.unshift(request);
        return false;
      }
      this.view.restore(request);
      this.queue = this.queue.filter((later) => later.origin === "input");
      const isSlow = error instanceof CallError && error.result.stop === "time";
      const detail = isSlow ? "" : (error as Error).message;
      this.notices.failure(t(isSlow ? "too_slow" : "failed"), detail, () => this.send(request));
    }
    request.onAnswer?.();
    return true;
  }

  private accept(reply: Reply, request: Request): void {
    if ("refusal" in reply) {
      this.view.restore(request);
      const field = this.view.field(reply.field);
      if (field) this.notices.beside(field, reply.refusal);
      else this.notices.tell(reply.refusal, "problem");
      this.isPaused = request.origin === "timer";
      return;
    }
    this.state = reply.state;
    this.saved = reply.saved ?? null;
    this.view.show(reply.html, request);
    this.isPaused = false;
    this.tell(request.origin);
    // Whatever was done meanwhile was meant for the view that the link has replaced.
    if (request.origin === "link") {
      for (const early of this.queue) if (early.origin !== "link") this.decline(early);
      this.queue = this.queue.filter((later) => later.origin === "link");
    }
  }

  private decline(request: Request): void {
    const isDoubleClick = request.control === this.last?.control;
    if (request.origin !== "timer" && !isDoubleClick) this.notices.tell(t("moved_on"), "note");
  }

  /** The first view's timer never runs, since reading a page must not load Python. */
  private setTimer(): void {
    clearTimeout(this.timer);
    const wish = this.view.root.querySelector<HTMLElement>("[data-after]");
    if (!wish || this.isPaused || !this.host.isConnected) return;
    const request = pressOf(wish, "timer");
    this.timer = setTimeout(() => this.isBusy || this.send(request), Number(wish.dataset.after));
  }
}
