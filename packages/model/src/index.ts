export type { DrawnParameters, Predictor } from "./predictors/predictor.js";
