import type { Timeline } from "./timeline.ts";

const MOST_ROWS = 12;

/**
 * Sizes a stepper's panes for its whole trace, so that they keep their height while stepping.
 * The sizes of a built trace are in the page already, and stay.
 */
export function makeRoom(stepper: HTMLElement, { frames, loops, printed, trace }: Timeline): void {
  const [module, ...called] = [...frames.values()].map(({ variables }) => variables.size + 2);
  const hasImage = printed.slice(0).some(([stream]) => stream === "image");
  const lines = printed.text.replace(/\n$/, "").split("\n", MOST_ROWS).length;
  const sizes = {
    "--kz-rows": module + called.reduce((most, rows) => Math.max(most, rows), 0),
    "--kz-rounds": Math.max(0, ...loops.map(({ rounds }) => rounds.length)),
  };
  for (const [name, size] of Object.entries(sizes)) {
    if (!stepper.style.getPropertyValue(name)) stepper.style.setProperty(name, String(size));
  }
  stepper.style.setProperty("--kz-output-rows", String(hasImage ? MOST_ROWS : lines));
  const { rows = 0, figures = 0, calls = {} } = trace.pictures ?? {};
  stepper.style.setProperty("--kz-picture-rows", String(rows));
  stepper.style.setProperty(
    "--kz-figures",
    String(figures || Math.min(1, Object.keys(calls).length)),
  );
  stepper.toggleAttribute("data-pictures", Boolean(trace.pictures));
  stepper.toggleAttribute("data-loops", loops.length > 0);
}
