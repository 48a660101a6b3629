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

/** A run leaves a trace at its end, where the clicker would pass over it. */
export function rewindTraces(parts: Element[]): void {
  for (const trace of parts.filter((part) => part.matches("kodizi-trace")).map(stepperOf)) {
    const { step } = trace;
    trace.go(step + 1);
    trace.go(trace.step === step ? 0 : step);
  }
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
