import { command } from "@shiftwise/tsup-config";

export default command(["src/main.ts", "src/decoy-process.ts"]);
