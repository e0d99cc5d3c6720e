import { library } from "@shiftwise/tsup-config";

// One source, built twice: the platform decides what `#platform` resolves to. Both builds share the declarations.
export default [
  { ...library(), platform: "browser", clean: ["!node.js"] },
  { ...library({ node: "src/index.ts" }), platform: "node", clean: false, dts: false },
];
