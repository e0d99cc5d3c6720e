import type { Matrix } from "@shiftwise/core";
import type { CalibratedFit } from "@shiftwise/model/parts";
import { amountChanges } from "./amount-changes.js";
import { classChanges } from "./class-changes.js";
import type { ChangeScale } from "./readings.js";

/** For a model that will predict rows like `x`. */
export const changeScaleOf = (model: CalibratedFit, x: Matrix): ChangeScale =>
  model.fitted.width > 1 ? classChanges(model) : amountChanges(model, x);
