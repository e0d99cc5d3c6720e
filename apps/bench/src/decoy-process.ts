import { createKey, isInputError } from "@shiftwise/core";
import { loadDecoyMnist } from "@shiftwise/datasets/node";
import { fitAndScore, ignoreFrame, learnStage, part } from "./benchmarks/decoy-stages.js";
import type { Outcome, Recipe } from "./benchmarks/end-to-end.js";

// Shiftwise's side of `end-to-end`. It is a process of its own, so that its start-up and its memory count.

const recipe = JSON.parse(process.argv[2]!) as Recipe;
const key = createKey(recipe.seed);
const all = await loadDecoyMnist(key).catch((error: unknown) => {
  if (!isInputError(error)) throw error;
  console.error(error.message);
  process.exit(2);
});
const [train, test] = [part(all.train, 0, recipe.trainRows), part(all.test, 0, recipe.testRows)];
const prior = await learnStage(train.x, ignoreFrame(train), recipe, key);
const { accuracy } = await fitAndScore({ train, test }, { prior }, recipe, key);
console.log(JSON.stringify({ accuracy, megabytes: (process.resourceUsage().maxRSS * 1024) / 1e6 } satisfies Outcome));
