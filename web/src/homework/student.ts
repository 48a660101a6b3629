/** Who hands in. The browser remembers it for all the homework of a site. */

import { isRecord, isText } from "../exercise/data.ts";
import { siteRoot } from "../site.ts";

export interface Student {
  name: string;
  number: string;
}

export function recallStudent(): Student {
  try {
    const saved = JSON.parse(localStorage.getItem(itemName()) ?? "");
    if (isRecord(saved) && isText(saved.name) && isText(saved.number)) {
      return { name: saved.name, number: saved.number };
    }
  } catch {} // nothing is stored, or storage is blocked
  return { name: "", number: "" };
}

export function rememberStudent(student: Student): void {
  try {
    localStorage.setItem(itemName(), JSON.stringify(student));
  } catch {} // it is typed again next time
}

function itemName(): string {
  return `kodizi-student 1 ${new URL(siteRoot()).pathname}`;
}
