/**
 * Python asks this "signal buffer" for a signal every few dozen jumps and calls.
 *
 * Ten times a second the answer is the signal on which runtime/progress.py reports. The question
 * itself matters too: WebKit can end a worker only while it runs JavaScript.
 */

const PULSE = 23;
const EVERY_MS = 100;

export function signalBuffer(): { 0: number } {
  let next = performance.now() + EVERY_MS;
  return {
    get 0() {
      const now = performance.now();
      if (now < next) return 0;
      next = now + EVERY_MS;
      return PULSE;
    },
    set 0(_) {},
  };
}
