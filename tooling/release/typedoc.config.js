// The reference is read from the built declarations, so it shows what users can import, under the name that they use.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { entryPoints, packages, root } from "./workspace.js";

const folder = join(root, "output/api-entries");
rmSync(folder, { recursive: true, force: true });
mkdirSync(folder, { recursive: true });

const files = packages.flatMap((manifest) =>
  entryPoints(manifest).map(({ specifier, types }) => {
    const file = join(folder, `${specifier.replaceAll("/", "-")}.ts`);
    const source = JSON.stringify(join(manifest.folder, types.replace(/\.d\.ts$/, ".js")));
    writeFileSync(file, `/** @module ${specifier} */\nexport * from ${source};\n`);
    return file;
  }),
);
const compilerOptions = { types: [] };
const tsconfig = join(folder, "tsconfig.json");
writeFileSync(
  tsconfig,
  JSON.stringify({ extends: join(root, "tooling/typescript/base.json"), compilerOptions, files }),
);

export default {
  name: "Shiftwise",
  entryPoints: files,
  tsconfig,
  out: join(root, "output/api"),
  readme: "none",
  disableSources: true,
  excludeExternals: true,
  // The API reports list these types.
  validation: { notExported: false },
};
