/** kodizi/marking/variant.py, for the page. */

export function isStudentNumber(number: string): boolean {
  return /^[A-Za-z0-9][A-Za-z0-9./_-]{0,31}$/.test(number);
}

/** FNV-1a, of a number whose case and leading zeros do not count. */
export function variantOf(number: string, exercise: string, count: number): number {
  const text = `${number.toUpperCase().replace(/^0+/, "")} ${exercise}`;
  let sum = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(text)) sum = Math.imul(sum ^ byte, 0x01000193);
  return (sum >>> 8) % count;
}
