export { bundling } from "./bundling.js";

const common = { format: "esm", target: "es2023", clean: true, removeNodeProtocol: false };

/** A published package: ESM with type declarations. `npm run check` checks the types, of all packages at once. */
export const library = (entry = ["src/index.ts"]) => ({
  ...common,
  entry,
  dts: { compilerOptions: { noCheck: true } },
});

/** A command: no declarations, and split at each `import()` so that `--help` loads almost nothing. */
export const command = (entry = ["src/main.ts"]) => ({ ...common, entry, splitting: true });
