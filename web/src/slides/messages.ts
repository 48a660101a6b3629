import catalogue from "../../../src/kodizi/messages/slides.json" with { type: "json" };
import { translator } from "../shared/translate.ts";

export const t = translator(catalogue);
