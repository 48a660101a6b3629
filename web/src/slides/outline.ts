/** Reads a page as sections of blocks, without changing it. */

export interface Section {
  heading: HTMLElement;
  parts: Part[];
}

export interface Part {
  element: HTMLElement;
  /** Its place below the heading, whatever its role. */
  index: number;
  role: "content" | "break" | "notes";
}

const HEADINGS = "h1, h2, h3";
const NOTES = "[data-speaker-notes], .page-only";
const UNSEEN =
  "[hidden], script, style, template, .kz-present, .md-content__button, .md-source-file";

export function sectionsOf(lecture: HTMLElement): Section[] {
  const sections: Section[] = [];
  let skippedLevel: string | undefined;
  for (const element of lecture.children as Iterable<HTMLElement>) {
    if (element.matches(HEADINGS) && !(skippedLevel && element.tagName > skippedLevel)) {
      skippedLevel = element.matches(".page-only") ? element.tagName : undefined;
      if (!skippedLevel) sections.push({ heading: element, parts: [] });
      continue;
    }
    const role = skippedLevel ? undefined : roleOf(element);
    if (!role) continue;
    if (!sections.length) sections.push({ heading: document.createElement("h2"), parts: [] });
    const { parts } = sections[sections.length - 1];
    parts.push({ element, role, index: parts.length });
  }
  return sections;
}

function roleOf(element: HTMLElement): Part["role"] | undefined {
  if (element.matches("hr, [data-slide-break]")) return "break";
  if (element.matches(NOTES)) return "notes";
  const isEmpty = element.matches("p, div, span, a") && !element.children.length;
  if (element.matches(UNSEEN) || (isEmpty && !element.textContent.trim())) return undefined;
  return "content";
}
