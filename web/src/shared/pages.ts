/** Calls `start` for this page, and for each one that instant navigation brings. */
export function onEveryPage(start: () => void): void {
  const { document$ } = globalThis as { document$?: { subscribe(next: () => void): void } };
  if (document$) document$.subscribe(start);
  else start();
}

/** Takes a link's fragment out of the address, so that neither Back nor a reload applies it again. */
export function dropFragment(): void {
  history.replaceState(history.state, "", location.pathname + location.search);
}
