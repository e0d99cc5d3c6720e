export { type Report, reportToHtml } from "@shiftwise/report";
export { reportOnDiagnosis } from "./on-diagnosis.js";
export { reportOnFit } from "./on-fit.js";
export { reportOnMonitoring } from "./on-monitoring.js";
