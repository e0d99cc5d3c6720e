export { readBytes, readTable } from "./files.js";
export { loadDecoyMnist, loadFashionMnist, loadMnist } from "./mnist.js";
