export { onThreads, type ThreadOptions } from "./threads.js";
