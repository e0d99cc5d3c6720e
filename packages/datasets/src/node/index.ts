export { readBytes, readTable } from "./files.js";
export { loadDecoyMnist, loadFashionMnist, loadMnist } from "./mnist.js";
export { loadAdult, loadAirfoil, loadPhysionet } from "./tables.js";
export { loadUciRegression, type SplitRegression, type UciRegressionName } from "./uci-regression.js";
