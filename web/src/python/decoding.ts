/** Undoes the compression that a file's name tells of. */

import type { Bytes } from "./store.ts";

/** `xzWorker` is the address of xz-worker.ts. */
export async function decoded(url: string, body: ReadableStream<Bytes>, xzWorker: string) {
  if (url.endsWith(".xz")) return new Uint8Array(await fromXz(body, xzWorker));
  // Gzip around a whole zip is smaller than a zip's own compression, and undone natively.
  const plain = url.endsWith(".bin") ? body.pipeThrough(new DecompressionStream("gzip")) : body;
  return new Uint8Array(await new Response(plain).arrayBuffer());
}

/** In a worker, or the editor would stutter while Python arrives. */
function fromXz(body: ReadableStream<Bytes>, script: string): Promise<ArrayBuffer> {
  const worker = new Worker(script, { type: "module" });
  const decoding = new Promise<ArrayBuffer>((resolve, reject) => {
    worker.onmessage = ({ data }) => (typeof data === "string" ? reject(data) : resolve(data));
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error("the decoder did not start"));
    };
    const write = (piece: Bytes | null) => worker.postMessage(piece);
    body.pipeTo(new WritableStream({ write, close: () => write(null) })).catch(reject);
  });
  return decoding.finally(() => worker.terminate());
}
