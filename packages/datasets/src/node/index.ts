export { readBytes, readTable } from "./files.js";
export { loadDecoyMnist, loadMnist } from "./mnist.js";
