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

/** For the worker. Where such an address cannot be read at all, as in Deno, it always holds. */
export function holds(url: string): () => boolean {
  const Request = globalThis.XMLHttpRequest; // the guard is about to take it away
  const answers = () => {
    try {
      const request = new Request();
      request.open("GET", url, false);
      request.send();
      return request.status === 200;
    } catch {
      return false;
    }
  };
  return answers() ? answers : () => true;
}
