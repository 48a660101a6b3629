/**
 * Marking's side in Deno; kodizi/marking/deno.py watches it. The first line in sets it up, and each
 * later one is a job. A line out is an event of the job, or one of the words below.
 *
 * Once set up it never awaits, so that nothing that a program has scheduled can run later.
 */

import { readFileSync, readSync, writeSync } from "node:fs";
import type { Job } from "../protocol.ts";
import { type ArchiveDownload, Downloads } from "../python/downloads.ts";
import { dropNetworkAndStorage, limitMemory } from "../python/guard.ts";
import { Interpreter } from "../python/interpreter.ts";
import type { Manifest } from "../python/manifest.ts";
import { pulse } from "../python/pulse.ts";
import { Checkpoint, watched } from "./checkpoint.ts";

declare const KODIZI_PYTHON: Manifest;

/** SPENT is said before a program does what cannot be undone, so it cannot hold that back. */
const [READY, SPENT] = ["ready", "spent"];

interface Setup {
  memory: number;
  packages: ArchiveDownload[];
  /** Python that runs once, ahead of every job. */
  warmUp: string;
}

interface Request {
  job: Job;
  onDemand: Record<string, string>;
  /** The path of an archive of the course's files. */
  files: string;
}

function say(line: string): void {
  const bytes = new TextEncoder().encode(`${line}\n`);
  for (let sent = 0; sent < bytes.length; ) sent += writeSync(1, bytes.subarray(sent));
}

/** Only one line is sent at a time. Nothing, once the input is closed. */
function hear<Message>(): Message | undefined {
  const [buffer, decoder] = [new Uint8Array(1 << 16), new TextDecoder()];
  let line = "";
  while (!line.endsWith("\n")) {
    const count = readSync(0, buffer);
    if (!count) return undefined;
    line += decoder.decode(buffer.subarray(0, count), { stream: true });
  }
  return JSON.parse(line);
}

let checkpoint: Checkpoint | undefined;
let isSpent = false;

function spend(): void {
  if (checkpoint && !isSpent) say(SPENT);
  isSpent ||= Boolean(checkpoint);
}

async function start({ memory, packages, warmUp }: Setup): Promise<Interpreter> {
  const downloads = new Downloads({ base: import.meta.url });
  const own = Object.values(KODIZI_PYTHON.bundles).flatMap(({ archives }) => archives);
  const files = [KODIZI_PYTHON.start, ...own, ...packages];
  const [wasm, archives] = await Promise.all([
    downloads.wasm(KODIZI_PYTHON.wasm),
    Promise.all(files.map((file) => downloads.archive(file))),
  ]);
  const { default: create } = await import(new URL(KODIZI_PYTHON.script.url, import.meta.url).href);
  // Emscripten takes Deno for Node otherwise, and it writes a program's /dev/stdout to the console.
  Reflect.deleteProperty(globalThis, "process");
  Reflect.set(globalThis, "WorkerGlobalScope", class {});
  for (const name of ["log", "warn", "error"]) Reflect.set(console, name, () => {});
  limitMemory(memory);
  const parts = Promise.resolve({ wasm, archives: [...new Set(archives)] });
  const onEvent = (json: string) => checkpoint && say(` ${json.replaceAll("\n", " ")}`);
  const python = await Interpreter.start(watched(create, spend), parts, onEvent);
  python.askForSignalsInHugeRanges();
  dropNetworkAndStorage();
  if (!python.run(warmUp)) throw new Error("the runtime did not load");
  return python;
}

const python = await start(hear<Setup>() as Setup);
checkpoint = new Checkpoint(python, spend);
say(READY);
for (let request = hear<Request>(); request; request = hear<Request>()) {
  const { files, ...rest } = request;
  python.unpack({ bytes: readFileSync(files), into: "" }, (url) => readFileSync(new URL(url)));
  python.write("/run/request", JSON.stringify(rest));
  python.takeSignalsFrom(pulse(() => true));
  // If the interpreter exits or dies, this throws and the process ends.
  if (!python.run('__import__("sys")._kodizi.run()')) spend();
  if (!isSpent) checkpoint.restore();
  if (isSpent) break;
  say(READY);
}
