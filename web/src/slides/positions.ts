/** Where the reveals, traces and folded boxes of a slide stand. */

import { recall, remember } from "../shared/tab-memory.ts";

const NAME = "slide";

interface Stepper {
  readonly step: number;
  go(step: number): unknown;
}

function stepperOf(part: Element): Stepper {
  if (!(part instanceof HTMLDetailsElement)) {
    return (part as { stepper?: Stepper }).stepper ?? (part as Element & Stepper);
  }
  return { step: Number(part.open), go: (step) => part.toggleAttribute("open", step > 0) };
}

/** A part that stands at its end starts again, or the clicker would pass over it. */
export function rewind(parts: Element[]): void {
  for (const stepper of parts.map(stepperOf)) {
    const { step } = stepper;
    stepper.go(step + 1);
    stepper.go(stepper.step === step ? 0 : step);
  }
}

/** The same on the way back. */
export function windToEnd(parts: Element[]): void {
  for (const stepper of parts.map(stepperOf)) if (!stepper.step) stepper.go(Infinity);
}

export function keepForReload(parts: Element[]): void {
  const steps = parts.map((part) => stepperOf(part).step);
  remember(NAME, JSON.stringify({ address: location.href, steps }));
}

export function restoreAfterReload(parts: Element[]): void {
  const { address, steps } = JSON.parse(recall(NAME) ?? "{}");
  remember(NAME, null);
  if (address !== location.href || steps.length !== parts.length) return;
  for (const [index, part] of parts.entries()) stepperOf(part).go(steps[index]);
}
