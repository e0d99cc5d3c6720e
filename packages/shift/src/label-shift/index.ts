export { bbse } from "./bbse.js";
export { type Calibration, correctForShares, type Shares } from "./correct.js";
export { em, type EmEstimate } from "./em.js";
export type { Predictions, ShareEstimate } from "./shares.js";
