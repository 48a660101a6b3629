/** Calls `start` for this page, and for each one that instant navigation brings. */
export function onEveryPage(start: () => void): void {
  const { document$ } = globalThis as { document$?: { subscribe(next: () => void): void } };
  if (document$) document$.subscribe(start);
  else start();
}
