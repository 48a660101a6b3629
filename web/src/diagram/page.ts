/** Material draws Mermaid's diagrams, but would fetch Mermaid from another host. */

import { publishedUrl } from "../site.ts";

interface Mermaid {
  initialize(settings: object): void;
  render(id: string, source: string): Promise<unknown>;
}

const scope = globalThis as { mermaid?: Mermaid };
let settings: object = {};
let loading: Promise<Mermaid> | undefined;

/** The script replaces the stand-in. */
function load(): Promise<Mermaid> {
  const marker = document.querySelector<HTMLElement>("[data-kodizi-diagrams]");
  return new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.src = publishedUrl(marker?.dataset.kodiziDiagrams ?? "");
    script.onload = () => {
      scope.mermaid?.initialize(settings);
      resolve(scope.mermaid as Mermaid);
    };
    script.onerror = () => {
      loading = undefined;
      reject(new Error(`Cannot load ${script.src}`));
    };
    // Instant navigation clears the head of what the next page does not have.
    document.body.append(script);
  });
}

// A heading with the anchor "mermaid" makes a global of that name too.
if (typeof scope.mermaid?.render !== "function") {
  scope.mermaid = {
    initialize(given) {
      settings = given;
    },
    async render(id, source) {
      loading ??= load();
      return (await loading).render(id, source);
    },
  };
}
