import { checkOption, InputError } from "@shiftwise/core";

// Some functions take a plain number and others an options object, and JavaScript lets a caller mix them up.

/** A plain value has none of the options, so the defaults would apply in silence. `likely` is the one it was meant for. */
export function checkOptions(options: unknown, likely: string): void {
  const isList = Array.isArray(options) || ArrayBuffer.isView(options);
  if (options === undefined || (typeof options === "object" && options !== null && !isList)) return;
  const shown = isList ? "a list" : JSON.stringify(options);
  throw new InputError(
    "BAD_OPTION",
    `options is ${shown}, not an object. Give { ${likely}: ${isList ? "[…]" : shown} } as the last argument.`,
  );
}

/** A number here is most likely a coverage, which belongs to the call that uses the calibration. */
export function checkCalibrationOptions(options: unknown): void {
  if (typeof options === "number")
    throw new InputError(
      "BAD_OPTION",
      `options is ${options}, not an object. A calibration serves every coverage: leave it out here, and give ` +
        `{ coverage: ${options} } to conformalIntervals, conformalSets or conformalThresholds.`,
    );
  checkOptions(options, typeof options === "string" ? "score" : "weights");
}

/** For the functions that take the coverage as a plain number. */
export function checkCoverage(coverage: number): number {
  const given: unknown = coverage;
  if (typeof given !== "object" || given === null) return checkOption("coverage", coverage, "fraction");
  const meant = "coverage" in given && typeof given.coverage === "number" ? given.coverage : 0.9;
  throw new InputError(
    "BAD_OPTION",
    `coverage is an object, not a number. Give ${meant} as the last argument, not { coverage: ${meant} }.`,
  );
}
