import { warmUp } from "../python/client.ts";
import { loadingView } from "../python/view.ts";
import { element, keepKeysInside, required } from "../shared/dom.ts";
import { linkedText, share } from "./links.ts";
import { Notices } from "./notices.ts";
import { type Field, inputOf, isEnabled, linkOf, pressOf } from "./requests.ts";
import { Session } from "./session.ts";
import { View } from "./view.ts";

/** `<kodizi-app>`: shows what a Python app draws, and tells the app what the reader does. */
export default class AppElement extends HTMLElement {
  private session?: Session;

  connectedCallback(): void {
    addEventListener("hashchange", this.followLink);
    if (this.session) {
      void this.session.work();
      return;
    }
    this.session = this.start();
    this.followLink();
  }

  disconnectedCallback(): void {
    removeEventListener("hashchange", this.followLink);
  }

  private start(): Session {
    const root = required(this, '[data-part="view"]');
    const notices = new Notices();
    const session = new Session(this, new View(root), notices);
    const loading = loadingView(() => void session.work());
    this.append(element("div", { class: "kz-app-foot" }, loading, notices.root));
    keepKeysInside(this);

    root.addEventListener("focusin", () => {
      this.toggleAttribute("data-used", true);
      warmUp("call");
    });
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

  private readonly followLink = (): void => {
    const name = this.dataset.name as string;
    const text = linkedText(name);
    const apps = [...document.querySelectorAll<HTMLElement>("kodizi-app")];
    if (text === null || apps.find((app) => app.dataset.name === name) !== this) return;
    this.session?.send(linkOf(text));
    requestAnimationFrame(() => this.scrollIntoView());
  };
}
