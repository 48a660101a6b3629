/** Holds one interpreter. All that it sends is JSON text. */

import { dropNetworkAndStorage, limitMemory } from "./guard.ts";
import { Interpreter } from "./interpreter.ts";
import type { Reply, Request, Start } from "./messages.ts";

const post: (json: string) => void = self.postMessage.bind(self);
const reply = (message: Reply) => post(JSON.stringify(message));
let python: Interpreter;

async function start({ script, wasm, archives, memory }: Start): Promise<void> {
  Reflect.deleteProperty(globalThis, "process"); // under Deno, behave as in a browser
  limitMemory(memory);
  python = await Interpreter.start((await import(script)).default, wasm, archives, post);
  dropNetworkAndStorage();
  const entry = "import site, sys; site.main(); from kodizi.runtime.browser import Browser";
  if (!python.run(`${entry}; sys._kodizi = Browser()`)) throw new Error("the runtime did not load");
  reply({ type: "ready" });
}

function serve({ type, job, archives, onDemand }: Request): void {
  for (const archive of archives) python.unpack(archive);
  python.write("/run/request", JSON.stringify({ job, onDemand }));
  // Only running out of memory gets an exception past the runtime.
  if (!python.run(`__import__("sys")._kodizi.${type}()`)) {
    reply({ type: "ended", stop: "memory", status: 1 });
  }
}

self.onmessage = async ({ data }: MessageEvent<Start | Request>) => {
  try {
    await (data.type === "start" ? start(data) : serve(data));
  } catch (error) {
    const { name, status } = error as { name?: string; status?: number };
    if (data.type === "start") console.error(error);
    reply({ type: "ended", stop: name === "ExitStatus" ? "exit" : "crash", status: status ?? 1 });
  }
};
