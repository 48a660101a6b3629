import { button } from "../shared/button.ts";
import { element, keepKeysInside } from "../shared/dom.ts";
import { t } from "./messages.ts";

/** Asks for one answer to `input()`. `suggestion` is the answer that the example declares. */
export function questionView(
  prompt: string,
  suggestion: string | undefined,
  answer: (text: string) => void,
): HTMLElement {
  const field = element("input", {
    class: "kz-field",
    type: "text",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    enterkeyhint: "send",
  });
  keepKeysInside(field);
  const form = element(
    "form",
    { "data-part": "question" },
    element("label", {}, element("span", {}, prompt.trim() || t("answer")), field),
    element("button", { class: "kz-button", "data-look": "primary" }, t("send")),
  );
  if (suggestion) {
    const offer = button(suggestion, () => answer(suggestion));
    form.append(element("div", { class: "kz-caption" }, `${t("suggested")} `, offer));
  }
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    answer(field.value);
  });
  return form;
}
