import { command } from "@shiftwise/tsup-config";

export default command();
