/** A publish removes files that an open page still names. That is no fault of the connection. */

import catalogue from "../../../src/kodizi/messages/loading.json" with { type: "json" };
import { button } from "./button.ts";
import { element } from "./dom.ts";
import { translator } from "./translate.ts";

const t = translator(catalogue);
const PATIENCE_MS = 8000;
/** The name of a course's archive or trace, which changes with its content. */
const HASHED = /\b[0-9a-f]{16,}\.(?:zip|json)\w*/g;
/** Read now: instant navigation may later bring the tag of a newer script, which does not run. */
const script = document.querySelector<HTMLScriptElement>('script[src*="assets/kodizi/kodizi-"]');

/** Whether the server's page now names other files than this one. False if it cannot be reached. */
export async function isOutdated(): Promise<boolean> {
  const named = document.body.innerHTML.match(HASHED) ?? [];
  const names = [script?.src.split("/").at(-1) ?? "", ...named];
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const response = await fetch(location.pathname, { cache: "no-store", signal });
    const published = await response.text();
    return response.ok ? names.some((name) => !published.includes(name)) : response.status === 404;
  } catch {
    return false;
  }
}

/** Work is stored as it is made, so nothing is left to do first. */
export function reloadKeepingWork(): void {
  location.reload();
}

/** Says why a file did not come, and offers what will help. */
export function loadFailure(retry = reloadKeepingWork): HTMLElement {
  const attributes = { class: "kz-notice", "data-notice": "failure", "data-load-failure": true };
  const view = element("div", attributes, element("p", {}, t("missing")));
  isOutdated().then((outdated) => {
    const remedy = outdated ? button(t("reload"), reloadKeepingWork) : button(t("retry"), retry);
    view.replaceChildren(
      element("p", { role: "alert" }, t(outdated ? "outdated" : "unreachable")),
      element("div", { class: "kz-button-row" }, remedy),
    );
  });
  return view;
}
