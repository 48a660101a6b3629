/** A progress bar while Python loads, and a remedy if that fails; otherwise hidden. */
export function loadingView(retry: () => void): HTMLElement {
  const view = document.createElement("kodizi-python");
  view.addEventListener("retry", retry);
  return view;
}
