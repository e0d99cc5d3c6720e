export { readBytes, readTable } from "./files.js";
export { loadDecoyMnist, loadFashionMnist, loadMnist } from "./mnist.js";
export { loadAdult, loadPhysionet } from "./tables.js";
