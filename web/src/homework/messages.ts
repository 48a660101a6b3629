import catalogue from "../../../src/kodizi/messages/homework.json" with { type: "json" };
import { translator } from "../shared/translate.ts";

export const t = translator(catalogue);
