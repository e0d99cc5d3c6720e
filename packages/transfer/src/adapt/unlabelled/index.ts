export type { CriticOptions } from "./critic.js";
export { dann, type DannOptions } from "./dann.js";
export { wdgrl, type WdgrlOptions } from "./wdgrl.js";
