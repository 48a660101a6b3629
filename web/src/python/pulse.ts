/**
 * Gives a busy worker a pulse, since it takes no messages. Python asks for a signal every few dozen
 * jumps and calls; runtime/browser.py handles the two that it gets here.
 *
 * The asking matters in itself: WebKit can end a worker only while it runs JavaScript.
 */

const [PULSE, HALT] = [23, 15];
const EVERY_MS = 100;
/** Chromium lets a terminated worker run on for two seconds, so it ends itself before that. */
const LAST_WORDS_MS = 500;

/** `isWanted` turns false when the owner wants the job to end. */
export function pulse(isWanted: () => boolean): () => number {
  let next = performance.now() + EVERY_MS;
  let deadline: number | undefined;
  return () => {
    const now = performance.now();
    if (now < next) return 0;
    if (deadline === undefined && isWanted()) {
      next = now + EVERY_MS;
      return PULSE;
    }
    deadline ??= now + LAST_WORDS_MS;
    if (now > deadline) throw new Error("the job did not halt");
    return HALT;
  };
}
