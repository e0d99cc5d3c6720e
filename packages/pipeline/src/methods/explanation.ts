import type { Survey } from "../inputs/survey.js";
import { type Method, type MethodName, METHODS } from "./registry.js";

/** What the tables alone settle. A shift that one cause explains whole needs no contest. */
export function explanationOf(survey?: Survey): "label-shift" | "offset" | undefined {
  if (survey?.diagnosis.classShift?.explains) return "label-shift";
  return survey?.offsets.sign ? "offset" : undefined;
}

/** To name a method that aligns features is to say that the measuring changed. An offset is then best removed exactly. */
export function removesOffset(method: MethodName | "auto", survey?: Survey): boolean {
  if (method === "auto") return explanationOf(survey) === "offset";
  const isOffset = (survey?.offsets.explains ?? false) && !survey?.diagnosis.classShift?.explains;
  return method === "offset" || (isOffset && ((METHODS[method] as Method).aligns ?? false));
}
