/** Lines to put in order. The tests decide, so every arrangement that works is right. */

import { warmUp } from "../python/client.ts";
import { button, setEnabled } from "../shared/button.ts";
import { element, required } from "../shared/dom.ts";
import { isCount, isList } from "./data.ts";
import { onDrag } from "./drag.ts";
import { Grader } from "./grader.ts";
import { t } from "./messages.ts";
import type { Answer, Sheet } from "./sheet.ts";

const DEEPEST = 8;
/** For each command: its key, its icon, and how far it moves a line down and to the right. */
const MOVES = {
  up: ["ArrowUp", "back", -1, 0],
  down: ["ArrowDown", "forward", 1, 0],
  dedent: ["ArrowLeft", "dedent", 0, -1],
  indent: ["ArrowRight", "indent", 0, 1],
} as const;

interface Line {
  number: number;
  text: string;
  depth: number;
  offered: HTMLButtonElement;
  placed: HTMLButtonElement;
}

export class Parsons implements Answer {
  readonly #lines: Line[];
  readonly #grader: Grader;
  readonly #board = group("kz-parsons-program", t("program"));
  readonly #tools: HTMLButtonElement[];
  readonly #status = element("span", { class: "kz-unseen", "aria-live": "polite" });
  #program: Line[] = [];
  #selected: Line | undefined;

  constructor(private readonly sheet: Sheet) {
    const listing = required(sheet.answer, ".kz-listing");
    this.#lines = [...listing.children].map((source, number) => this.#line(source, number));
    this.#grader = new Grader(sheet);
    this.#board.dataset.empty = t("program_empty");
    this.#tools = Object.entries(MOVES).map(([name, [, icon, down, right]]) => {
      const tool = button(t(name as keyof typeof MOVES), () => this.#move(down, right), {
        icon,
        look: "icon",
      });
      tool.dataset.move = name;
      return tool;
    });
    this.#tools.push(button(t("remove"), () => this.#remove(), { icon: "close", look: "icon" }));
    const pool = group("kz-parsons-pool", t("pool"));
    pool.append(...this.#lines.map(({ offered }) => offered));
    const keys = element("span", { class: "kz-caption" }, t("parsons_keys"));
    listing.after(
      element(
        "div",
        { class: "kz-parsons" },
        element("div", { class: "kz-caption", "aria-hidden": "true" }, t("pool")),
        pool,
        element("div", { class: "kz-caption", "aria-hidden": "true" }, t("program")),
        this.#board,
        element("div", { class: "kz-parsons-tools" }, ...this.#tools, keys, this.#status),
      ),
    );
    this.#draw();
  }

  check(): void {
    const program = this.#program;
    if (!program.length) {
      this.sheet.say("neutral", t("unplaced"));
      return;
    }
    const remarks = program.map(({ number }) => this.sheet.data.distractors[number]);
    this.#grader.check({
      code: this.#code,
      remark: remarks.find((remark) => remark !== null),
      markError(line) {
        for (const [index, { placed }] of program.entries()) {
          placed.toggleAttribute("data-error", index + 1 === line);
        }
      },
    });
  }

  snapshot() {
    const answer = this.#program.map(({ number, depth }) => [number, depth]);
    return answer.length ? { answer, text: this.#code } : null;
  }

  restore(answer: unknown): boolean {
    const isPlace = (place: unknown): place is number[] =>
      isList(place, isCount) && place[0] < this.#lines.length && place[1] <= DEEPEST;
    if (!isList(answer, isPlace) || new Set(answer.map(([n]) => n)).size < answer.length)
      return false;
    this.#program = answer.map(([number, depth]) => Object.assign(this.#lines[number], { depth }));
    this.#selected = undefined;
    this.#grader.forget();
    this.#draw();
    return true;
  }

  clear(): void {
    this.restore([]);
  }

  stop(): void {
    this.#grader.stop();
  }

  get #code(): string {
    return this.#program.map(({ depth, text }) => "    ".repeat(depth) + text).join("\n");
  }

  #line(source: Element, number: number): Line {
    const tile = () => {
      const code = element(
        "span",
        {},
        ...[...source.childNodes].map((node) => node.cloneNode(true)),
      );
      return element("button", { type: "button", class: "kz-tile kz-code", translate: "no" }, code);
    };
    const text = (source.textContent ?? "").trim();
    const line = { number, text, depth: 0, offered: tile(), placed: tile() };
    line.offered.addEventListener("click", () => this.#add(line));
    const select = () => {
      this.#selected = line;
      this.#draw();
    };
    // Safari gives a button no focus when it is tapped.
    for (const type of ["focus", "pointerdown", "click"])
      line.placed.addEventListener(type, select);
    line.placed.addEventListener("keydown", (event) => this.#press(event));
    onDrag(line.placed, (down, right) => this.#move(down, right));
    return line;
  }

  #press(event: KeyboardEvent): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const move = Object.values(MOVES).find(([key]) => key === event.key);
    if (move) this.#move(move[2], move[3]);
    else if (event.key === "Delete" || event.key === "Backspace") this.#remove();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  #add(line: Line): void {
    const offered = this.#lines.filter((each) => !this.#program.includes(each));
    const neighbour = offered[offered.indexOf(line) + 1] ?? offered[offered.indexOf(line) - 1];
    line.depth = this.#program.at(-1)?.depth ?? 0;
    this.#program = [...this.#program, line];
    this.#selected = line;
    this.#edit(this.#place(line));
    (neighbour?.offered ?? line.placed).focus({ preventScroll: true });
  }

  #move(down: number, right: number): void {
    const line = this.#selected;
    if (!line) return;
    const from = this.#program.indexOf(line);
    const to = Math.max(0, Math.min(from + down, this.#program.length - 1));
    const depth = Math.max(0, Math.min(line.depth + right, DEEPEST));
    if (to === from && depth === line.depth) return;
    line.depth = depth;
    this.#program = this.#program.toSpliced(from, 1).toSpliced(to, 0, line);
    this.#edit(this.#place(line));
  }

  #remove(): void {
    const line = this.#selected;
    if (!line) return;
    const from = this.#program.indexOf(line);
    this.#program = this.#program.toSpliced(from, 1);
    const neighbour = this.#program[from] ?? this.#program[from - 1];
    this.#selected = neighbour;
    this.#edit(t("line_removed"));
    (neighbour?.placed ?? line.offered).focus({ preventScroll: true });
  }

  #place(line: Line): string {
    return t("line_place", { line: this.#program.indexOf(line) + 1, depth: line.depth });
  }

  #edit(news: string): void {
    for (const { placed } of this.#lines) placed.removeAttribute("data-error");
    this.#draw();
    this.#status.textContent = news;
    this.#grader.outdate();
    this.sheet.changed();
    warmUp("run");
  }

  #draw(): void {
    const [program, selected] = [this.#program, this.#selected];
    for (const line of this.#lines) {
      line.offered.hidden = program.includes(line);
      if (!line.offered.hidden) line.placed.remove();
      line.placed.style.setProperty("--kz-depth", String(line.depth));
      line.placed.setAttribute("aria-current", String(line === selected));
      line.placed.setAttribute("aria-description", `${this.#place(line)}. ${t("parsons_keys")}`);
    }
    const tiles = program.map(({ placed }) => placed);
    if (tiles.some((tile, index) => tile !== this.#board.children[index])) {
      // The others move around the selected line, which would lose its focus and its pointer.
      const fixed = selected?.placed.isConnected ? tiles.indexOf(selected.placed) : -1;
      this.#board.prepend(...tiles.slice(0, Math.max(fixed, 0)));
      this.#board.append(...tiles.slice(fixed + 1));
    }
    for (const tool of this.#tools) setEnabled(tool, Boolean(selected));
  }
}

function group(name: string, label: string): HTMLElement {
  return element("div", { class: name, role: "group", "aria-label": label });
}
