// Why a row got its prediction.
import { upTo } from "@shiftwise/core/statistics";
import { EXPOSURE } from "../encoding/roles.js";
import { predictRows } from "../prediction/predict.js";
import { positiveClass } from "../scores/evaluate.js";
import type { Account, Accountant } from "./account.js";
import { backgroundOf } from "./background.js";
import { meanLocation } from "./by-coalitions.js";
import { closeGap } from "./game.js";
import { ofBlend } from "./of-blend.js";
import { accountOf } from "./outputs.js";

/** Adds the row's exposure as one more player. With the rate it makes a product, whose two orders are averaged. */
function withExposure({ base, values, ...rest }: Account, multiple: number): Account {
  const rate = values.reduce((sum, each) => sum + each, base);
  const ofExposure = ((multiple - 1) * (rate + base)) / 2;
  return { ...rest, base, values: Float64Array.of(...values.map((value) => (value * (1 + multiple)) / 2), ofExposure) };
}

export const ofPrediction: Accountant = (parts, { names, players, playerOf }, key, chosen = positiveClass(parts)) => {
  const { fitted, rules, roles } = parts;
  const background = backgroundOf(parts, key);
  const usual = meanLocation(fitted.predictor, background);
  const regions = rules.filter(({ conditions }) => conditions);
  const unlimited = { ...parts, rules: rules.filter((rule) => !regions.includes(rule)) };
  return (rows) => {
    const game = { x: rows.x, background, players, playerOf };
    const [found, predicted] = [ofBlend(fitted.stored, game, key), predictRows(parts, rows)];
    const free = regions.length > 0 ? predictRows(unlimited, rows) : predicted;
    return upTo(rows.x.rows).map((row) => {
      const shown =
        chosen ?? (predicted.task === "regression" ? 0 : predicted.classes.indexOf(predicted.prediction[row]!));
      const own = accountOf(parts, game, found, usual, predicted, row, shown);
      const account = roles?.exposure ? withExposure(own, rows.columns[EXPOSURE]![row]!) : own;
      const values = new Float64Array(names.length);
      values.set(account.values);
      // What a rule's region does to the output is owed to the columns that put the row there.
      const marked = regions.flatMap(({ label, columns }) => (rows.columns[label]?.[row] === 1 ? columns : []));
      const byRules =
        marked.length > 0 ? own.output - accountOf(parts, game, found, usual, free, row, shown).output : 0;
      closeGap(values, account.output - byRules - account.base);
      for (const name of marked) values[names.indexOf(name)]! += byRules / marked.length;
      return { ...account, values };
    });
  };
};
