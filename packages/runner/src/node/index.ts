export { onThreads, type ThreadOptions } from "./threads.js";
export { onQueue, type QueueOptions } from "./queue.js";
export { type QueueWorker, type ServeOptions, serveQueue } from "./serve.js";
