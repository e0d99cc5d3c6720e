// The root package, `shiftwise`, is the command with the workspace's packages inside it, so it needs none published.
// They are copied as built, not bundled, so lazy imports and files beside the code work as they do in the workspace.
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { cli, withDependencies } from "./workspace.js";

/** Writes the root package's `dist` into a folder. */
export function assemble(folder) {
  rmSync(join(folder, "dist"), { recursive: true, force: true });
  for (const manifest of withDependencies(cli))
    for (const path of ["package.json", ...manifest.files])
      cpSync(join(manifest.folder, path), join(folder, "dist/node_modules", manifest.name, path), {
        recursive: true,
        filter: (file) => !file.endsWith(".d.ts"),
      });
}
