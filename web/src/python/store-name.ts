/** Of a course's cache in Cache Storage. The page looks for it before it loads store.ts. */
export function storeName(assets: string): string {
  return `kodizi-python ${assets}`;
}
