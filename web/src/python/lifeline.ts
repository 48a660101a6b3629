/**
 * A flag that a busy worker can read without shared memory, which would need special headers: a
 * local address that answers until its owner revokes it.
 */

export class Lifeline {
  readonly url = URL.createObjectURL(new Blob(["1"]));

  cut(): void {
    URL.revokeObjectURL(this.url);
  }
}

/** For the worker. Where no such address can be read, as in Deno, it always holds. */
export function holds(url: string): () => boolean {
  const Request = globalThis.XMLHttpRequest; // the guard is about to take it away
  const neverCut = new Lifeline().url;
  const answers = (address: string) => {
    try {
      const request = new Request();
      request.open("GET", address, false);
      request.send();
      return request.status === 200;
    } catch {
      return false;
    }
  };
  return () => answers(url) || !answers(neverCut);
}
