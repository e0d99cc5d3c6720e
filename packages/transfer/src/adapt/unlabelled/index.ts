export { coral, type CoralOptions } from "./coral.js";
export type { CriticOptions } from "./critic.js";
export { dann, type DannOptions } from "./dann.js";
export { importance, type ImportanceOptions, type WeightedData } from "./importance.js";
export { mmd, type MmdOptions } from "./mmd.js";
export { tat, type TatOptions } from "./tat.js";
export { tlda, type TldaOptions } from "./tlda.js";
export { wdgrl, type WdgrlOptions } from "./wdgrl.js";
