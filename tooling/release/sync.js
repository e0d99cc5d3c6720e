// Writes the checked-in files that follow from the packages: the API reports, and the root's dependencies.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { apiReports } from "./api-report.js";
import { rootManifest } from "./root-manifest.js";
import { pnpm, root } from "./workspace.js";

const files = { ...apiReports(), "package.json": JSON.stringify(rootManifest(), null, 2) + "\n" };
rmSync(join(root, "api"), { recursive: true, force: true });
mkdirSync(join(root, "api"));
for (const [path, text] of Object.entries(files)) writeFileSync(join(root, path), text);
await pnpm(["install", "--no-frozen-lockfile"]);
