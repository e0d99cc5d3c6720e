export { reportToHtml } from "./page.js";
export type * from "./results.js";
export { SHOWN } from "./limits.js";
