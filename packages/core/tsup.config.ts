import { bundling, library } from "@shiftwise/tsup-config";

const entry = ["src/index.ts", "src/statistics.ts", "src/wasm/index.ts"];

export default {
  ...library([...entry, "src/ml-matrix.ts"]),
  ...bundling(["ml-matrix"], { "ml-matrix": "src/index.js" }),
  dts: { ...library().dts, entry },
};
