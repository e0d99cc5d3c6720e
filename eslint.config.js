import { config } from "@shiftwise/eslint-config";

export default config(import.meta.dirname);
