/** The fragment of a share link: `#kodizi=1.` and then JSON, deflated, in base64url. */

import { isCount, isRecord, isText } from "../exercise/data.ts";
import { base64 } from "./files.ts";

const FORMAT = "1";
export const MOST_BYTES = 100_000;
export const MOST_CHARACTERS = 32_000;

export interface Shared {
  key: string;
  code: string;
  /** From 0. Null if the code had not been run. */
  step: number | null;
}

export class LinkError extends Error {
  constructor(readonly reason: "link_long" | "link_damaged" | "link_newer") {
    super(reason);
  }
}

export async function writeFragment(shared: Shared): Promise<string> {
  const json = new Blob([JSON.stringify(shared)]);
  if (json.size > MOST_BYTES) throw new LinkError("link_long");
  const packed = new Response(json.stream().pipeThrough(new CompressionStream("deflate")));
  const text = base64(new Uint8Array(await packed.arrayBuffer()));
  if (text.length > MOST_CHARACTERS) throw new LinkError("link_long");
  return `#kodizi=${FORMAT}.${text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

export async function readFragment(fragment: string): Promise<Shared> {
  // A link that ends a sentence often takes the full stop with it.
  const [, format, text] = /^#kodizi=(\d+)\.([\w-]+)/.exec(fragment) ?? [];
  if (!text) throw new LinkError("link_damaged");
  if (format !== FORMAT) throw new LinkError("link_newer");
  if (text.length > MOST_CHARACTERS) throw new LinkError("link_long");
  const shared = await unpack(text).catch((error) => {
    throw error instanceof LinkError ? error : new LinkError("link_damaged");
  });
  if (!isRecord(shared)) throw new LinkError("link_damaged");
  const { key, code, step } = shared;
  if (isText(key) && isText(code) && (step === null || isCount(step))) return { key, code, step };
  throw new LinkError("link_damaged");
}

/** Inflates a little at a time, and stops at the limit. */
async function unpack(text: string): Promise<unknown> {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
  let offset = 0;
  const pieces = new ReadableStream({
    pull(stream) {
      stream.enqueue(bytes.slice(offset, offset + 256));
      offset += 256;
      if (offset >= bytes.length) stream.close();
    },
  });
  const reader = pieces.pipeThrough(new DecompressionStream("deflate")).getReader();
  const chunks = [];
  let size = 0;
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    chunks.push(read.value);
    size += read.value.length;
    if (size > MOST_BYTES) throw new LinkError("link_long");
  }
  return JSON.parse(await new Blob(chunks).text());
}
