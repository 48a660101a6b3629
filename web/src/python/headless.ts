/** The parity check's side in Deno: a JSON request a line in, its results a line out. */

import process from "node:process";
import { createInterface } from "node:readline";
import type { Job } from "../protocol.ts";
import { type CourseFiles, Python } from "./python.ts";

const python = new Python(import.meta.url);
for await (const line of createInterface({ input: process.stdin })) {
  const { job, course }: { job: Job; course: CourseFiles } = JSON.parse(line);
  // As a student's run, whose recording leaves the program time to finish.
  const cells = job.cells.map((cell) =>
    cell.kind === "program" ? { ...cell, original: cell.code } : cell,
  );
  const results = await python.run({ ...job, cells }, course);
  console.log(JSON.stringify(results.map((result) => ({ ...result, trace: undefined }))));
}
process.exit(0);
