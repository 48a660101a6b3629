/** Holds one interpreter. Once it is ready, all that it sends is JSON text. */

import { dropNetworkAndStorage, limitMemory } from "./guard.ts";
import { Interpreter, type Parts } from "./interpreter.ts";
import { holds } from "./lifeline.ts";
import {
  type Load,
  type Reply,
  type Request,
  type Start,
  type StartStored,
  type Unpack,
  WHOLE_WASM,
} from "./messages.ts";
import { pulse } from "./pulse.ts";
import { readStored } from "./stored-start.ts";

const IMPORTS = "import site, sys; site.main(); from kodizi.runtime.browser import Browser";

const post: (json: string) => void = self.postMessage.bind(self);
const reply = (message: Reply) => post(JSON.stringify(message));
let starting: Promise<Interpreter>;
let deliver: (parts: Parts) => void;
let python: Interpreter;
let isWanted: () => boolean;
let isBroken = false;
let lacksFunctions = false;
const packs = new Map<string, Uint8Array>();

function load({ script, lifeline }: Load): void {
  isWanted = holds(lifeline);
  Reflect.deleteProperty(globalThis, "process"); // under Deno, behave as in a browser
  const parts = new Promise<Parts>((resolve) => {
    deliver = resolve;
  });
  starting = import(script).then(({ default: create }) => Interpreter.start(create, parts, post));
  starting.catch(() => {}); // `start` reports it
}

async function start({ wasm, archives, memory, isWhole, snapshot }: Start): Promise<void> {
  limitMemory(memory);
  deliver({ wasm, archives, snapshot });
  python = await starting;
  dropNetworkAndStorage();
  if (typeof snapshot === "boolean") setUp(IMPORTS);
  if (snapshot === true) self.postMessage(python.takeSnapshot());
  python.askForSignalsInHugeRanges();
  setUp("import random; random.seed(); sys._kodizi = Browser()"); // a snapshot repeats the seed
  lacksFunctions = !isWhole;
  reply({ type: "ready" });
}

async function startStored(wish: StartStored): Promise<void> {
  const [reading, parts] = readStored(wish);
  const loading = reading.then((script) => load({ type: "load", script, lifeline: wish.lifeline }));
  const [message] = await Promise.all([parts, loading]);
  await start(message);
}

function setUp(code: string): void {
  if (!python.run(code)) throw new Error("the runtime did not load");
}

/** Nobody may be listening yet, so a failure is left for the job to report. */
function unpack({ archives }: Unpack): void {
  try {
    for (const archive of archives) {
      if (archive.pack) packs.set(archive.pack, archive.bytes);
      else python.unpack(archive, readPack);
    }
  } catch {
    isBroken = true;
  }
}

function readPack(url: string): Uint8Array {
  const bytes = packs.get(url);
  if (bytes) return bytes;
  askFor(url);
  throw new Error("the data is not here");
}

/** Ends the run as a missing module does. The owner listens only to the first such message. */
function askFor(bundle: string): void {
  try {
    python.runInsideC(`__import__("sys")._kodizi.start_over_with(${JSON.stringify(bundle)})`);
  } catch {} // it exits
  reply({ type: "needs", bundle, journal: "" }); // if Python could not, as at the recursion limit
}

function isMissingFunction(error: unknown): boolean {
  const isTrap = error instanceof WebAssembly.RuntimeError && /unreachable/i.test(error.message);
  return lacksFunctions && isTrap;
}

function serve({ type, job, onDemand }: Request): void {
  if (isBroken) throw new Error("an archive could not be unpacked");
  python.write("/run/request", JSON.stringify({ job, onDemand }));
  python.takeSignalsFrom(pulse(isWanted));
  if (!python.run(`__import__("sys")._kodizi.${type}()`)) {
    // An exception got past the runtime. With no memory left, this question fails as well.
    const hasMemory = python.run("import sys; assert type(sys.last_exc) is not MemoryError");
    reply({ type: "ended", stop: hasMemory ? "crash" : "memory", status: 1 });
  }
}

self.onmessage = async ({ data }: MessageEvent<Load | Start | StartStored | Unpack | Request>) => {
  try {
    if (data.type === "load") load(data);
    else if (data.type === "start") await start(data);
    else if (data.type === "stored") await startStored(data);
    else if (data.type === "unpack") unpack(data);
    else serve(data);
  } catch (error) {
    if (isMissingFunction(error)) return askFor(WHOLE_WASM);
    const { name, status } = error as { name?: string; status?: number };
    if (data.type === "start") console.error(error);
    reply({ type: "ended", stop: name === "ExitStatus" ? "exit" : "crash", status: status ?? 1 });
  }
};
