import path from "node:path";
import { tests } from "@shiftwise/vitest-config";

// SHIFTWISE_NATIVE is a node_modules folder that holds a built @tensorflow/tfjs-node-gpu. The workers inherit it.
const native = process.env.SHIFTWISE_NATIVE;
if (native) process.env.NODE_PATH = [native, process.env.NODE_PATH].filter(Boolean).join(path.delimiter);
else console.info("Skipping the node-gpu tests. To run them, see the README of @shiftwise/backend.");

export default tests();
