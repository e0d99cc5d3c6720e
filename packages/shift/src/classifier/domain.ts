import { checkOption, deriveKey, type Matrix, type MatrixLike, permutation, takeRows, toMatrix } from "@shiftwise/core";
import { checkSamples, checkWidth, keyOf, pooled, type Samples, type Seeded } from "../samples.js";
import { checkKind, type ClassifierKind, fitState } from "./classifier.js";
import { indicesWhere } from "./examples.js";
import { assignFolds } from "./folds.js";
import { type ClassifierState, predict } from "./state.js";

export interface DomainClassifierOptions extends Seeded {
  /** @default "auto" */
  readonly kind?: ClassifierKind;
  /** The most rows of each sample that any one fit sees. Every row is scored. @default 8000 */
  readonly maxRows?: number;
}

/** `source` and `target` hold each row's chance of being a target row, from a model that never saw it. */
export interface DomainClassifier extends Samples<Float64Array> {
  /** The same chance for new rows: the mean over all the models of the folds. */
  chance(rows: MatrixLike): Float64Array;
  /** For `restoreClassifier`, where class 1 is the target. */
  readonly state: ClassifierState;
}

const FOLDS = 5;

function targetChance(state: ClassifierState, rows: Matrix): Float64Array {
  const { data } = predict(state, rows);
  return new Float64Array(rows.rows).map((_, row) => data[2 * row + 1]!);
}

/** Learns to tell the samples apart. Both get the same total weight, so the odds estimate the density ratio. */
export function domainClassifier(samples: Samples, options: DomainClassifierOptions = {}): DomainClassifier {
  const { source, target } = checkSamples(samples);
  const [kind, key] = [checkKind(options.kind), keyOf(options)];
  const maxRows = checkOption("maxRows", options.maxRows ?? 8000, "count");
  const sides = assignFolds([source, target], FOLDS, deriveKey(key, "folds")).map((folds, side) => ({
    rows: side === 0 ? source : target,
    folds,
    chances: new Float64Array(folds.length),
  }));
  const even: ClassifierState = {
    cols: source.cols,
    classes: 2,
    present: [0, 1],
    members: [{ kind: "trees", base: [0], products: [], trees: [] }],
  };

  function fitWithout(fold: number): ClassifierState {
    const [first, second] = sides.map(({ rows, folds }) => {
      const others = indicesWhere(rows.rows, (row) => folds[row] !== fold);
      if (others.length <= maxRows) return takeRows(rows, others);
      const chosen = permutation(deriveKey(key, "rows", fold), others.length).subarray(0, maxRows);
      return takeRows(
        rows,
        chosen.map((at) => others[at]!),
      );
    }) as [Matrix, Matrix];
    if (first.rows === 0 || second.rows === 0) return even;
    const x = pooled({ source: first, target: second });
    const y = new Int32Array(x.rows).fill(1, first.rows);
    const weights = new Float64Array(x.rows).fill(1 / first.rows).fill(1 / second.rows, first.rows);
    return fitState({ x, y, weights, classes: 2 }, kind, deriveKey(key, fold));
  }

  const members = Array.from({ length: FOLDS }, (_, fold) => {
    const model = fitWithout(fold);
    for (const { rows, folds, chances } of sides) {
      const own = indicesWhere(rows.rows, (row) => folds[row] === fold);
      targetChance(model, takeRows(rows, own)).forEach((chance, at) => (chances[own[at]!] = chance));
    }
    return model.members;
  }).flat();
  const state = { ...even, members };
  return {
    source: sides[0]!.chances,
    target: sides[1]!.chances,
    chance: (rows) => targetChance(state, checkWidth(toMatrix(rows, "rows"), source.cols, "rows")),
    state,
  };
}
