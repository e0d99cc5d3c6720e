// What `predict`'s threads run. It answers each job in turn, and has no TensorFlow.js.
import { parentPort, workerData } from "node:worker_threads";
import { isShiftwiseError } from "@shiftwise/core";
import { loadModel } from "@shiftwise/model";
import { partsOf } from "@shiftwise/model/parts";
import { type PredictJob, type PredictSetup, runPredictJob } from "./predict-job.js";

const setup = workerData as PredictSetup;
const parts = partsOf(await loadModel(setup.modelBytes));

parentPort!.on("message", (job: PredictJob) => {
  try {
    parentPort!.postMessage(runPredictJob(parts, setup, job));
  } catch (error) {
    if (!isShiftwiseError(error)) throw error;
    // A copy of the error would lose its class, so the caller runs the job again and meets it there.
    parentPort!.postMessage(null);
  }
});
