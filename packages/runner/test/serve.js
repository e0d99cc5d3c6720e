import { serveQueue } from "../dist/node/index.js";

const worker = new URL("./handlers.js", import.meta.url);
await serveQueue({ url: process.argv[2], version: "1", worker, jobs: 1, silenceSeconds: 1, log: console.log });
