import type { Trained } from "../calibration/evidence.js";
import type { Problem } from "../methods/problem.js";
import type { Plan } from "../selection/plan.js";
import type { Calibrated } from "./calibrate.js";
import type { Review } from "./review.js";

/** A finished model, with all that the stages found on the way. */
export interface Results {
  readonly problem: Problem;
  readonly plan: Plan;
  readonly trained: Trained;
  readonly calibrated: Calibrated;
  readonly rules: Review;
}
