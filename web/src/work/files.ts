import { element } from "../shared/dom.ts";

export function base64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export function offerFile(name: string, type: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  element("a", { href, download: name }).click();
  // Safari reads the address only once the reader has agreed to the download.
  setTimeout(() => URL.revokeObjectURL(href), 600_000);
}

/** `text` as part of a file's name. */
export function slug(text: string): string {
  const plain = text.replaceAll("ı", "i").normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  return (plain.match(/[\p{L}\p{N}]+/gu) ?? []).join("_").slice(0, 60);
}
