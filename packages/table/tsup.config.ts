import { bundling, library } from "@shiftwise/tsup-config";

export default {
  ...library(["src/index.ts", "src/reading.ts", "src/encoding.ts", "src/schema.ts"]),
  // zod is a dependency only for its types.
  ...bundling(["zod", "date-fns"]),
};
