/** Stands in for Material's search worker. It fetches its engine and the index when the first query comes. */

import type { Engine } from "./engine.ts";

// Material's message types.
const READY = 1;
const QUERY = 2;
const RESULT = 3;

let engine: Promise<Engine> | undefined;
let latest = "";

async function load(): Promise<Engine> {
  try {
    const [{ Engine }, response] = await Promise.all([
      import("./engine.ts"),
      fetch(new URL("../../search/search_index.json", location.href)),
    ]);
    return new Engine((await response.json()).docs);
  } catch (error) {
    engine = undefined; // the next key tries again
    throw error;
  }
}

addEventListener("message", async ({ data: message }) => {
  if (message.type !== QUERY) return;
  const query: string = message.data;
  latest = query;
  if (query.trim()) engine ??= load();
  const items = (await engine)?.search(query) ?? [];
  if (query === latest) postMessage({ type: RESULT, data: { items } });
});

postMessage({ type: READY });
