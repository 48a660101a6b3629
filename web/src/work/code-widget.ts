import type CellElement from "../cell/element.ts";
import type TraceElement from "../trace/element.ts";

export type CodeWidget = TraceElement | CellElement;
