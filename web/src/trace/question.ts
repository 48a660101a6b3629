import { button } from "../shared/button.ts";
import { element, keepKeysInside } from "../shared/dom.ts";
import { t } from "./messages.ts";

export interface Question {
  prompt: string;
  /** The answer that the example declares. */
  suggestion?: string | null;
  isSecret?: boolean;
}

/** Asks for one line of the input. The answer null ends the input. */
export function questionView(
  { prompt, suggestion, isSecret }: Question,
  answer: (text: string | null) => void,
): HTMLElement {
  const field = element("input", {
    class: "kz-field",
    type: isSecret ? "password" : "text",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    enterkeyhint: "send",
  });
  keepKeysInside(field);
  field.addEventListener("keydown", (event) => {
    if (!event.ctrlKey || event.key !== "d" || field.value) return;
    event.preventDefault();
    answer(null);
  });
  const form = element(
    "form",
    { "data-part": "question" },
    element("label", {}, element("span", {}, prompt.trim() || t("answer")), field),
    element("button", { class: "kz-button", "data-look": "primary" }, t("send")),
  );
  const others = element("div", { class: "kz-caption kz-other-answers" });
  if (suggestion)
    others.append(
      `${t("suggested")} `,
      button(suggestion, () => answer(suggestion)),
    );
  others.append(button(t("end_input"), () => answer(null), { look: "quiet", keys: "Ctrl+D" }));
  form.append(others);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    answer(field.value);
  });
  return form;
}
