import { warmUp } from "../python/client.ts";
import { loadingView } from "../python/view.ts";
import { pressEscapeButton } from "../shared/button.ts";
import { element, keepKeysInside, required } from "../shared/dom.ts";
import { requestFor, share, takeLink, unansweredLink } from "./links.ts";
import { t } from "./messages.ts";
import { Notices } from "./notices.ts";
import { type Field, inputOf, isEnabled, pressOf } from "./requests.ts";
import { Session } from "./session.ts";
import { View } from "./view.ts";

/** Instant navigation builds a page anew, even for a change of fragment. Its apps return from here. */
const visited = new Map<string, AppElement>();

/** `<kodizi-app>`: shows what a Python app draws, and tells the app what the reader does. */
export default class AppElement extends HTMLElement {
  session!: Session;
  /** After a change of fragment, instant navigation builds the page and puts the fragment back. */
  private echo?: string;

  connectedCallback(): void {
    if (!this.isConnected) return;
    if (!this.session) {
      const { name, source, state } = this.dataset;
      const key = JSON.stringify([location.pathname, name, this.rank(), source, state]);
      const earlier = visited.get(key);
      if (earlier && !earlier.isConnected) {
        this.replaceWith(earlier);
        return;
      }
      visited.set(key, this);
      this.dataset.key = `app:${name}${this.rank() ? `#${this.rank() + 1}` : ""}`;
      this.session = this.start();
      this.addEventListener("keydown", (event) => {
        if (event.key === "Escape" && pressEscapeButton(this)) event.preventDefault();
      });
    }
    void this.session.work();
  }

  /** What tells this app from others once its name has changed: a fence's code, or its module. */
  get original(): string {
    const { module, code } = JSON.parse(this.dataset.source as string);
    return code ?? module.replaceAll(".", "_");
  }

  get heading(): string {
    const named = this.querySelector(".kz-app-title") ?? document.querySelector("article h1");
    return named?.textContent?.replace("¶", "").trim() || t("app");
  }

  /** Applies the share link that the address holds for this app, if there is one. */
  followLink(isNewPage: boolean): void {
    if (this.rank() > 0) return;
    const name = this.dataset.name as string;
    const text = takeLink(name) ?? (this.hasAttribute("data-used") ? null : unansweredLink(name));
    if (text === null) return;
    if (!isNewPage || text !== this.echo) this.session.send(requestFor(name, text));
    this.echo = isNewPage ? undefined : text;
    requestAnimationFrame(() => this.scrollIntoView());
  }

  private start(): Session {
    const root = required(this, '[data-part="view"]');
    const notices = new Notices();
    const session = new Session(this, new View(root), notices);
    const loading = loadingView(() => void session.work());
    const resuming = element("p", { class: "kz-app-notice kz-app-resuming" }, t("resuming"));
    this.append(element("div", { class: "kz-app-foot" }, resuming, loading, notices.root));
    keepKeysInside(this);

    root.addEventListener("focusin", () => warmUp("call"));
    root.addEventListener("click", (event) => {
      const control = (event.target as Element).closest("button");
      if (!control) return;
      event.preventDefault(); // Enter in a form also arrives here, as a click on its button
      const { action, share: text } = control.dataset;
      if (!isEnabled(control)) return;
      if (text !== undefined) void share(this.dataset.name as string, text, notices);
      else if (action) session.send(pressOf(control));
    });
    root.addEventListener("submit", (event) => event.preventDefault());
    root.addEventListener("input", (event) => {
      const field = event.target as Field;
      if (field.hasAttribute("data-live")) session.send(inputOf(field));
    });
    return session;
  }

  /** How many copies of this app stand before it on the page. */
  private rank(): number {
    const apps = [...document.querySelectorAll<HTMLElement>("kodizi-app")];
    return apps.filter((app) => app.dataset.name === this.dataset.name).indexOf(this);
  }
}
