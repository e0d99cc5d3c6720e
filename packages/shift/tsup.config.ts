import { library } from "@shiftwise/tsup-config";

export default library(["", "density-ratio/", "discrepancy/", "label-shift/"].map((folder) => `src/${folder}index.ts`));
