export * from "./posteriors/index.js";
export * from "./priors/index.js";
