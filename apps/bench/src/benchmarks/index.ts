import type { Benchmark } from "../benchmark.js";
import { activeLearning } from "./active-learning.js";
import { airfoilConformal } from "./airfoil-conformal.js";
import { clinicalRule } from "./clinical-rule.js";
import { decoyMnist } from "./decoy-mnist.js";
import { densityRatio } from "./density-ratio.js";
import { diagnoseTime } from "./diagnose-time.js";
import { fairness } from "./fairness.js";
import { fitTime } from "./fit-time.js";
import { DIGITS } from "./list-digits.js";
import { FEATURES } from "./list-features.js";
import { DOMAINS } from "./list-domains.js";
import { SPARSE } from "./list-sparse.js";
import { ood } from "./ood.js";
import { pendulum } from "./pendulum.js";
import { priorRows } from "./prior-rows.js";
import { priorTransfer } from "./prior-transfer.js";
import { ruleSettings } from "./rule-settings.js";
import { shiftDetection } from "./shift-detection.js";
import { shiftTasks } from "./shift-tasks.js";
import { stepTime } from "./step-time.js";
import { uciRegression } from "./uci-regression.js";

export const BENCHMARKS: readonly Benchmark[] = [
  decoyMnist,
  uciRegression,
  fairness,
  clinicalRule,
  pendulum,
  ruleSettings,
  priorTransfer,
  priorRows,
  ood,
  activeLearning,
  densityRatio,
  airfoilConformal,
  shiftDetection,
  ...DIGITS,
  ...FEATURES,
  ...DOMAINS,
  ...SPARSE,
  shiftTasks,
  stepTime,
  fitTime,
  diagnoseTime,
];
