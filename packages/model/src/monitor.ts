export { monitor, type MonitorOptions } from "./monitoring/monitor.js";
export type { AlertCause, ExpectedScore, Monitoring, MovedColumn, Period } from "./monitoring/results.js";
