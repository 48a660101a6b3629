/** Makes a worker, and waits until its interpreter is ready. */

import { Lifeline } from "./lifeline.ts";
import { LoadError } from "./load-error.ts";
import type { Load, Start, StartStored } from "./messages.ts";
import type { Bytes } from "./store.ts";

export interface Launched {
  worker: Worker;
  lifeline: Lifeline;
}

/** An interpreter that was started from storage, ahead of any wish for one. */
export interface Early {
  launched: Promise<Launched>;
  isWhole: boolean;
}

export function launch(
  script: string,
  first: Omit<Load, "lifeline"> | Omit<StartStored, "lifeline">,
  start?: Promise<Start>,
  onSnapshot?: (snapshot: Bytes) => void,
): Promise<Launched> {
  return new Promise((resolve, reject) => {
    const worker = new Worker(script, { type: "module" });
    const lifeline = new Lifeline();
    const fail = (error = new LoadError("Python did not start")) => {
      lifeline.cut();
      worker.terminate();
      reject(error);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      fail();
    };
    worker.onmessage = ({ data }) => {
      if (typeof data !== "string") return data && onSnapshot?.(data);
      if (JSON.parse(data).type !== "ready") return fail();
      worker.onmessage = null; // no snapshot is taken from a worker that has seen a program
      resolve({ worker, lifeline });
    };
    worker.postMessage({ ...first, lifeline: lifeline.url });
    start?.then((message) => worker.postMessage(message)).catch(fail);
  });
}
