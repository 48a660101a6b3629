/** The file that a student hands in. kodizi/marking/hand_in.py reads it too. */

import { isRecord, isText } from "../exercise/data.ts";
import { site } from "../site.ts";
import { offerFile, slug } from "../work/files.ts";
import type { Question } from "./question.ts";
import type { Student } from "./student.ts";

const FORMAT = 1;
export const MOST_MEGABYTES = 2;

export interface HandIn extends Student {
  answers: Record<string, unknown>;
}

export type Fault = "file_large" | "file_damaged" | "file_newer" | "file_foreign";

/** Returns the file's name, or nothing if it would be too large to be marked. */
export function offerHandIn(student: Student, questions: Question[]): string | undefined {
  const { course, page } = site();
  const handIn = {
    kodizi: "hand-in",
    format: FORMAT,
    course,
    homework: page,
    ...student,
    saved: new Date().toISOString(),
    answers: Object.fromEntries(questions.map(({ widget, handed }) => [widget.id, handed])),
  };
  const text = `${JSON.stringify(handIn, null, 1)}\n`;
  if (new Blob([text]).size > MOST_MEGABYTES * 1e6) return undefined;
  const name = `${slug(page.replace(/^.*\/|\.md$/g, ""))}_${slug(student.number)}.json`;
  offerFile(name, "application/json", text);
  return name;
}

export async function readHandIn(file: File, questions: Question[]): Promise<HandIn | Fault> {
  if (file.size > MOST_MEGABYTES * 1e6) return "file_large";
  const read = await file
    .text()
    .then(JSON.parse)
    .catch(() => undefined);
  if (!isRecord(read) || read.kodizi !== "hand-in") return "file_damaged";
  if (read.format !== FORMAT) return "file_newer";
  const { name, number, answers } = read;
  if (!isText(name) || !isText(number) || !isRecord(answers)) return "file_damaged";
  const isOurs = questions.some(({ widget }) => {
    const handed = answers[widget.id];
    const isCourse = read.course === site().course;
    return isRecord(handed) && (isCourse || handed.version === widget.dataset.version);
  });
  return isOurs ? { name, number, answers } : "file_foreign";
}
