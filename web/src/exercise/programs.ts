/** The kinds of exercise that show a program. Only a page that has one loads them. */

import { Code } from "./code.ts";
import { Parsons } from "./parsons.ts";
import { Prediction } from "./prediction.ts";

export const PROGRAM_KINDS = { code: Code, parsons: Parsons, trace: Prediction };
