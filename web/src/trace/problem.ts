/** Tells the reader why a run did not reach its end. */

import type { Result, RunError } from "../protocol.ts";
import { explanations } from "../python/client.ts";
import { element } from "../shared/dom.ts";
import { type Translate, translator } from "../shared/translate.ts";
import { site } from "../site.ts";
import { t } from "./messages.ts";
import { positionText } from "./position.ts";

const explain: Translate = (key, values) => translator(explanations)(key, values);

/** The explanation of an exception or of a limit that was reached, if the run had either. */
export function problemView({ error, stop, position }: Result): HTMLElement | undefined {
  if (stop === "input" || stop === "abort") return undefined;
  if (stop) {
    const where = positionText(position);
    return box(
      element("p", {}, explain(`stop_${stop}`, { ...site().job.limits })),
      where !== "" && element("p", {}, where),
    );
  }
  return error ? errorView(error) : undefined;
}

function errorView({ type, message, line, hint, traceback }: RunError): HTMLElement {
  const known = hint && Object.hasOwn(explanations.en, hint.key);
  return box(
    line > 0 && element("strong", {}, t("error_line", { line })),
    known && element("p", {}, explain(hint.key, hint.values)),
    element("code", {}, message ? `${type}: ${message}` : type),
    element("details", {}, element("summary", {}, t("traceback")), element("pre", {}, traceback)),
  );
}

function box(...parts: (HTMLElement | false | null)[]): HTMLElement {
  return element("div", { "data-part": "error", role: "alert" }, ...parts);
}
