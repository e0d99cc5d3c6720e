import { rmSync } from "node:fs";
import { join } from "node:path";
import { packAll } from "./tarballs.js";
import { root } from "./workspace.js";

const destination = join(root, "output/packages");
rmSync(destination, { recursive: true, force: true });
await packAll(destination);
console.log(`The tarballs are in ${destination}`);
