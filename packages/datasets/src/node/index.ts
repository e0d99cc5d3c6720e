export { readBytes, readTable } from "./files.js";
export { loadDecoyMnist, loadFashionMnist, loadMnist } from "./mnist.js";
export { loadTable, type TableName } from "./tables.js";
export { loadUciRegression, type SplitRegression, type UciRegressionName } from "./uci-regression.js";
export * from "./digits-loaders.js";
export * from "./features-loaders.js";
export * from "./domains-loaders.js";
export * from "./sparse-loaders.js";
