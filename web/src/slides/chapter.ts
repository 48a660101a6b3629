/** Finds the chapter's next or previous lecture. A chapter is a folder directly below the site's root. */

import { siteRoot } from "../site.ts";
import { lectureIn } from "./address.ts";

export interface Lecture {
  url: string;
  title: string;
}

export async function neighbour(side: "next" | "prev"): Promise<Lecture | undefined> {
  let [page, url] = [document, location.href];
  const chapter = chapterOf(url);
  const seen = new Set<string>();
  while (!seen.has(url)) {
    seen.add(url);
    const link = page.querySelector(`.md-footer__link--${side}, link[rel="${side}"]`);
    if (!link) break;
    url = new URL(link.getAttribute("href") ?? "", url).href;
    if (chapterOf(url) !== chapter) break;
    const response = await fetch(url).catch(() => undefined);
    if (!response?.ok) break;
    page = new DOMParser().parseFromString(await response.text(), "text/html");
    const lecture = lectureIn(page);
    lecture?.querySelector("h1 .headerlink")?.remove();
    if (lecture) return { url, title: lecture.querySelector("h1")?.textContent ?? page.title };
  }
  return undefined;
}

function chapterOf(url: string): string {
  const path = new URL(url).pathname.slice(new URL(siteRoot()).pathname.length);
  return path.includes("/") ? path.slice(0, path.indexOf("/")) : "";
}
