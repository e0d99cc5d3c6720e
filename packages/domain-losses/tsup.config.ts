import { bundling, library } from "@shiftwise/tsup-config";

export default { ...library(), ...bundling(["yaml", "zod"], { yaml: "browser/index.js" }) };
