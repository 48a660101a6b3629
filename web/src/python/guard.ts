/** Takes from the worker what a program must not reach. docs/manual/browser.md has the limits. */

const DROPPED = [
  ...["fetch", "XMLHttpRequest", "WebSocket", "WebSocketStream", "WebTransport", "EventSource"],
  ...["importScripts", "FontFace", "Worker", "SharedWorker", "BroadcastChannel", "Notification"],
  ...["indexedDB", "caches", "cookieStore", "navigator", "webkitRequestFileSystem"],
  ...["webkitRequestFileSystemSync", "webkitResolveLocalFileSystemURL"],
  "webkitResolveLocalFileSystemSyncURL",
];
const PAGE_BYTES = 65536;

export function dropNetworkAndStorage(): void {
  for (let scope: object | null = globalThis; scope; scope = Object.getPrototypeOf(scope)) {
    for (const name of DROPPED) Reflect.deleteProperty(scope, name);
  }
}

/** Past the limit an allocation fails, and Python raises MemoryError. */
export function limitMemory(megabytes: number): void {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (this: WebAssembly.Memory, pages: number) {
    if (this.buffer.byteLength + pages * PAGE_BYTES > megabytes * 2 ** 20) {
      throw new RangeError("over the memory limit");
    }
    return grow.call(this, pages);
  };
}
