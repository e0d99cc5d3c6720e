export * from "./labelled/index.js";
export * from "./unlabelled/index.js";
