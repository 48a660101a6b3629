/** Fetches the code for the kinds of picture that a trace has. Rows of cells need none. */

import type { Pictures } from "../protocol.ts";

export type Kinds = Awaited<ReturnType<typeof loadKinds>>;

export async function loadKinds(plan: Pictures) {
  const [families, graphs, grids, calls] = await Promise.all([
    plan.families.length ? import("./families.ts") : undefined,
    plan.graphs.length ? import("./graph.ts") : undefined,
    plan.grids.length ? import("./grid.ts") : undefined,
    Object.keys(plan.calls).length ? import("./calls.ts") : undefined,
  ]);
  return { families, graphs, grids, calls };
}
