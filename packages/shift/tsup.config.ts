import { bundling, library } from "@shiftwise/tsup-config";

const folders = ["", "density-ratio/", "discrepancy/", "label-shift/", "shallow/"];

export default {
  ...library(folders.map((folder) => `src/${folder}index.ts`)),
  ...bundling([/^@stdlib\//, "jstat"]),
};
