/** Decodes one xz file while it arrives. It gets the pieces, and then null. */

import { XzReadableStream } from "xz-decompress";

const pieces = new ReadableStream<Uint8Array>({
  start(stream) {
    self.onmessage = ({ data }) => (data ? stream.enqueue(data) : stream.close());
  },
});
new Response(new XzReadableStream(pieces)).arrayBuffer().then(
  (buffer) => self.postMessage(buffer, { transfer: [buffer] }),
  (error) => self.postMessage(String(error)),
);
