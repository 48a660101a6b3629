export function dateOf(time: number): string {
  const style = { dateStyle: "long", timeStyle: "short" } as const;
  return new Date(time).toLocaleString(document.documentElement.lang || undefined, style);
}
