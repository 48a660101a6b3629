/** Does `work` after the coming frame is drawn, and at most once in `everyMs` however often asked. */
export function afterFrame(everyMs: number, work: () => void) {
  let frame = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let nextAt = 0;
  const cancel = () => {
    cancelAnimationFrame(frame);
    clearTimeout(timer);
    frame = 0;
  };
  const run = () => {
    frame = 0;
    nextAt = performance.now() + everyMs;
    work();
  };
  const request = () => {
    frame ||= requestAnimationFrame(() => {
      timer = setTimeout(run, nextAt - performance.now());
    });
  };
  return { request, cancel };
}
