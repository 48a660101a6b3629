/** The parity check's side in Deno: a JSON request a line in, its results a line out. */

import process from "node:process";
import { createInterface } from "node:readline";
import type { Job } from "../protocol.ts";
import { type CourseFiles, Python } from "./python.ts";

const python = new Python(import.meta.url);
for await (const line of createInterface({ input: process.stdin })) {
  const { job, course }: { job: Job; course: CourseFiles } = JSON.parse(line);
  const results = await python.run(job, course);
  console.log(JSON.stringify(results.map((result) => ({ ...result, trace: undefined }))));
}
process.exit(0);
