import { copyFileSync, readFileSync, realpathSync } from "node:fs";
import { basename, join } from "node:path";
import { library } from "@shiftwise/tsup-config";

const entry = ["src/index.ts", "src/statistics.ts", "src/wasm/index.ts"];
const mlMatrix = realpathSync("node_modules/ml-matrix");

/** pnpm links a package's dependencies beside it. */
function copyLicences(folder: string): void {
  copyFileSync(join(folder, "LICENSE"), `dist/${basename(folder)}.LICENSE`);
  const { dependencies = {} } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  for (const name of Object.keys(dependencies)) copyLicences(realpathSync(join(folder, "..", name)));
}

export default {
  ...library([...entry, "src/ml-matrix.ts"]),
  dts: { entry },
  // Importing ml-matrix's CommonJS build takes ten times as long as all the rest, so the parts in use are bundled.
  noExternal: ["ml-matrix"],
  esbuildOptions(options) {
    options.alias = { "ml-matrix": join(mlMatrix, "src/index.js") };
  },
  onSuccess: async () => copyLicences(mlMatrix),
};
