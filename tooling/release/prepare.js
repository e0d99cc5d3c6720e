// npm runs this in its own clone when it installs the repository's git URL, and before `npm pack` at the root.
import { basename } from "node:path";
import { assemble } from "./standalone.js";
import { cli, pnpm, root } from "./workspace.js";

// pnpm runs it too, after every install in the workspace, where nothing is wanted.
if (!basename(process.env.npm_execpath ?? "").startsWith("pnpm")) {
  const filter = `--filter=${cli.name}...`;
  await pnpm([filter, "install", "--frozen-lockfile", "--ignore-scripts"]);
  // Declarations take most of a build's time, and a command needs none.
  await pnpm([filter, "run", "build", "--no-dts", "--no-clean"]);
  assemble(root);
}
