export type EditorModule = typeof import("./editor.ts");

/** Fetches the editor, which is too large for every page. After a failure, call it again. */
export function loadEditor(): Promise<EditorModule> {
  return import("./editor.ts");
}
