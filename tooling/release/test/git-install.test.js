// Tests the last commit, not the working tree. It takes minutes, so `.ci/run` leaves it to the GitHub workflow.
import { pathToFileURL } from "node:url";
import { test } from "vitest";
import { root, run } from "../workspace.js";
import { emptyFolder, expectWorkingCommand, install } from "./support.js";

test("the repository's git URL installs a command that fits and predicts", async (context) => {
  const folder = emptyFolder(context);
  const commit = (await run("git", ["rev-parse", "HEAD"])).trim();
  await install(folder, `git+${pathToFileURL(root)}#${commit}`);
  await expectWorkingCommand(folder, context);
});
