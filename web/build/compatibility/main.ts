/** Fails if web/src uses what one of the oldest supported browsers lacks. */

import { globSync, readFileSync } from "node:fs";
import { tooNewInScripts } from "./scripts.ts";
import { tooNewInStyles } from "./styles.ts";

const problems = [
  ...tooNewInScripts(globSync("src/**/*.ts")),
  ...globSync("src/**/*.css").flatMap((name) => tooNewInStyles(name, readFileSync(name, "utf8"))),
];
if (problems.length) {
  console.error(problems.join("\n"));
  console.error("Do without it. If the page works without it, list it as OPTIONAL in");
  console.error("web/build/compatibility/scripts.ts or styles.ts.");
}
Deno.exit(problems.length ? 1 : 0);
