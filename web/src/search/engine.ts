/** Answers a query from the search plugin's entries, in the form that Material's box shows. */

import { marked, teaser } from "./teaser.ts";
import { fold, likenessTo, WORD, wordsOf } from "./turkish.ts";
import { meant } from "./typos.ts";

export interface Entry {
  location: string;
  title: string;
  text: string;
  tags?: string[];
  boost?: number;
}

export interface Hit extends Entry {
  score: number;
  /** Each word of the query, and whether the entry has it. */
  terms: Record<string, boolean>;
}

const TITLE_WEIGHT = 8;
const TEXT_WEIGHT_LIMIT = 3;

/** Entries are HTML. What is left still has its entities, so it is safe to show. */
function withoutTags(html: string): string {
  return html
    .replace(/<\/?(?:code|su[bp])>/g, "")
    .replace(/<[^>]*>/g, " ")
    .replace(/\s+/g, " ");
}

export class Engine {
  readonly #entries: Entry[];
  /** For each folded word, how much it counts in each entry that has it. */
  readonly #weights = new Map<string, Map<Entry, number>>();
  readonly #pages = new Map<string, Entry>();

  constructor(entries: Entry[]) {
    this.#entries = entries.map((entry) => ({
      ...entry,
      title: withoutTags(entry.title),
      text: withoutTags(entry.text),
    }));
    for (const entry of this.#entries) {
      const page = pageOf(entry);
      if (!this.#pages.has(page)) this.#pages.set(page, { ...entry, location: page });
      this.#add(entry, entry.text, (weight) => Math.min(weight + 1, TEXT_WEIGHT_LIMIT));
      this.#add(entry, [entry.title, ...(entry.tags ?? [])].join(" "), () => TITLE_WEIGHT);
    }
  }

  /** The best page comes first. Each is a list of its matching sections, and of the page itself. */
  search(query: string): Hit[][] {
    const asked = [...new Set(Array.from(query.matchAll(WORD), (match) => this.#mended(match[1])))];
    const found = new Set<string>();
    const scores = asked.map((word) => this.#scores(fold(word), found));
    const pages = new Map<string, Hit[]>();
    const hits = this.#entries
      .filter((entry) => scores.some((score) => score.has(entry)))
      .map((entry) => {
        const each = scores.map((score) => score.get(entry) ?? 0);
        return {
          ...entry,
          title: marked(entry.title, found),
          text: teaser(entry.text, found),
          score: each.reduce((a, b) => a + b) * (1 + namedShare(entry, found)) * (entry.boost ?? 1),
          terms: Object.fromEntries(asked.map((word, index) => [word, each[index] > 0])),
        };
      });
    for (const hit of hits.sort((a, b) => wordsIn(b) - wordsIn(a) || b.score - a.score)) {
      pages.set(pageOf(hit), [...(pages.get(pageOf(hit)) ?? []), hit]);
    }
    for (const [page, sections] of pages) {
      if (sections.some(({ location }) => location === page)) continue;
      const entry = this.#pages.get(page) as Entry;
      sections.push({ ...entry, text: "", score: 0, terms: sections[0].terms });
    }
    return [...pages.values()];
  }

  #mended(typed: string): string {
    const [asked, words] = [fold(typed), [...this.#weights]];
    const likeness = likenessTo(asked);
    if (words.some(([word]) => likeness(word))) return typed;
    const counted = words.map(([word, entries]): [string, number] => [word, entries.size]);
    return meant(asked, counted) ?? typed;
  }

  #add(entry: Entry, html: string, raise: (weight: number) => number): void {
    for (const word of wordsOf(html.replace(/&#x27;/g, "'").replace(/&#?\w+;/g, " "))) {
      const weights = this.#weights.get(word) ?? new Map<Entry, number>();
      this.#weights.set(word, weights.set(entry, raise(weights.get(entry) ?? 0)));
    }
  }

  /** Scores the entries for one word, and adds the forms that they have of it to `found`. */
  #scores(asked: string, found: Set<string>): Map<Entry, number> {
    const likeness = likenessTo(asked);
    const scores = new Map<Entry, number>();
    for (const [word, weights] of this.#weights) {
      const alike = likeness(word);
      if (!alike) continue;
      found.add(word);
      for (const [entry, weight] of weights) {
        scores.set(entry, Math.max(scores.get(entry) ?? 0, alike * weight));
      }
    }
    const rarity = Math.log(1 + this.#entries.length / scores.size);
    return new Map(Array.from(scores, ([entry, score]) => [entry, score * rarity]));
  }
}

/** How much of the title was asked for, a translation in brackets aside. */
function namedShare(entry: Entry, found: Set<string>): number {
  const shares = entry.title
    .replace(/\(.*?\)/g, "")
    .split(",")
    .map(wordsOf)
    .map((words) => words.filter((word) => found.has(word)).length / (words.length || 1));
  return Math.max(...shares);
}

function wordsIn(hit: Hit): number {
  return Object.values(hit.terms).filter(Boolean).length;
}

function pageOf(entry: Entry): string {
  return entry.location.split("#")[0];
}
