export * from "./selection/index.js";
