import { library } from "@shiftwise/tsup-config";

export default library(["src/index.ts", "src/node/index.ts"]);
