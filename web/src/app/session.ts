import { CallError, call, LoadError } from "../python/client.ts";
import { t } from "./messages.ts";
import type { Notices } from "./notices.ts";
import { pressOf, type Request } from "./requests.ts";
import type { View } from "./view.ts";

type Reply = { state: string; html: string } | { refusal: string; field: string };

/**
 * Takes the reader's requests to Python, one at a time. The state stays here between calls,
 * so the worker may be replaced at any moment.
 */
export class Session {
  private readonly source: unknown;
  private state: string;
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

  /** Returns false if Python is not to be had; the request then waits for another try. */
  private async ask(request: Request): Promise<boolean> {
    const isPress = request.origin === "press" || request.origin === "link";
    if (isPress) this.view.hold(request.control);
    this.last = request;
    this.isPaused = true;
    try {
      const values = { source: this.source, state: this.state, event: request.event };
      this.accept(await call<Reply>("kodizi.runtime.app_driver:respond", values), request);
    } catch (error) {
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
    this.view.show(reply.html, request);
    this.isPaused = false;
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
