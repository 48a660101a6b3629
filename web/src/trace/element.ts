import type { Program, Trace } from "../protocol.ts";
import { Seat } from "../session/seat.ts";
import { required } from "../shared/dom.ts";
import { loadFailure } from "../shared/outdated.ts";
import { publishedUrl } from "../site.ts";
import { trustDrawings } from "./figures.ts";
import { EMPTY_TRACE, Stepper } from "./stepper.ts";
import { Workbench } from "./workbench.ts";

/** What kodizi/render/trace.py writes into `data-example`. */
interface Example {
  program: Program;
  errorLine: number;
  /** A long trace is a published file of gzipped JSON, given by its name. */
  trace: Trace | string;
}

/** `<kodizi-trace>`. It sends "kodizi-step" after each move and "kodizi-edit" after each edit. */
export default class TraceElement extends HTMLElement {
  /** Settles once the built trace has been shown, or has failed to load. */
  ready: Promise<void> = Promise.resolve();
  stepper!: Stepper;
  /** Missing where the block cannot be edited. */
  workbench: Workbench | undefined;
  seat: Seat | undefined;
  #example!: Example;
  #builtError: HTMLElement | null = null;
  #builtSizes = "";

  connectedCallback(): void {
    if (!this.stepper) this.#setUp();
    this.seat?.session.join(this.seat);
  }

  #setUp(): void {
    this.#example = JSON.parse(this.dataset.example ?? "");
    this.#builtError = this.querySelector('[data-part="error"]');
    this.stepper = new Stepper(required(this, ".kz-stepper"));
    this.#builtSizes = this.stepper.element.style.cssText;
    this.#showExample();
    if (this.hasAttribute("data-editable")) this.#addWorkbench();
    this.ready = this.#loadTrace().then(async () => {
      await this.stepper.drawn;
    });
  }

  disconnectedCallback(): void {
    // An element that is only being moved is back in the page by then.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.stepper.pause();
      this.workbench?.stop();
      this.seat?.session.leave(this.seat);
    });
  }

  /** The name under which the reader's work on this block is kept. */
  get key(): string {
    return this.dataset.key ?? "";
  }

  /** The listing as it was built. */
  get original(): string {
    return this.#example.program.code;
  }

  /** The example's file, from the course's root. */
  get path(): string {
    return this.#example.program.path;
  }

  get code(): string {
    return this.workbench?.code ?? this.original;
  }

  /** Counted from 0. */
  get step(): number {
    return this.stepper.step;
  }

  set step(step: number) {
    this.stepper.go(step);
  }

  advance(direction: 1 | -1): boolean {
    return this.stepper.advance(direction);
  }

  #addWorkbench(): void {
    const { program } = this.#example;
    const built = {
      show: (listing: HTMLElement) => this.#showExample(listing),
      leave: () => this.#leaveExample(),
    };
    this.seat = Seat.of(this, program);
    const workbench = new Workbench(this.stepper, program, built, { seat: this.seat });
    if (this.seat) this.stepper.notices.prepend(this.seat.view);
    this.workbench = workbench;
    required(this, ".kz-trace-head").append(workbench.actions.element);
    this.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      workbench.run();
    });
  }

  #showExample(listing?: HTMLElement): void {
    const { trace, errorLine } = this.#example;
    const shown = typeof trace === "string" ? EMPTY_TRACE : trace;
    trustDrawings(shown);
    this.stepper.element.style.cssText = this.#builtSizes;
    this.stepper.show(shown, { listing, errorLine, halted: errorLine > 0 });
    if (this.#builtError) required(this, ".kz-panes").append(this.#builtError);
  }

  #leaveExample(): void {
    this.#builtError?.remove();
    // The room that the example needed says nothing about another program.
    this.stepper.element.style.cssText = this.code === this.original ? this.#builtSizes : "";
  }

  async #loadTrace(): Promise<void> {
    if (typeof this.#example.trace !== "string") return;
    try {
      const response = await fetch(publishedUrl(this.#example.trace), { priority: "low" });
      const json = response.body?.pipeThrough(new DecompressionStream("gzip"));
      this.#example.trace = await new Response(json).json();
      if (this.workbench) this.workbench.refreshExample();
      else this.#showExample();
    } catch {
      const failure = loadFailure(() => {
        failure.remove();
        this.ready = this.#loadTrace();
      });
      this.stepper.notices.append(failure);
    }
  }
}
