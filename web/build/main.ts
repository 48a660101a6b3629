/** Builds the theme's assets. Run it through scripts/assets.py. */

import { writeFileSync } from "node:fs";
import { stop } from "esbuild";
import { cutMathsFont } from "./maths-font.ts";
import { copyMermaid } from "./mermaid.ts";
import { writeNotices } from "./notices.ts";
import { Output, THEME } from "./output.ts";
import { bundlePage } from "./page.ts";
import { packPython } from "./python.ts";
import { bundleSearch } from "./search.ts";
import { packWork } from "./work.ts";

const output = new Output();
try {
  await cutMathsFont(output);
  await bundleSearch(output);
  copyMermaid(output);
  const define = { ...(await packPython(output)), ...(await packWork(output)) };
  const tags = await bundlePage(output, define);
  writeNotices(output);
  output.write();
  writeFileSync(`${THEME}/partials/kodizi-assets.html`, tags);
} finally {
  await stop();
}
