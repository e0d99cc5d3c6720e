import { dot, type Matrix } from "@shiftwise/core";
import { groupRows, rootMeanSquare } from "@shiftwise/core/statistics";
import { type Basis, designOf } from "./basis.js";
import type { ByOutput } from "./readings.js";

/** For each feature: the root mean square of the change in its own effect, in large changes, and its correlation with the feature. */
export type ChangedEffects = ReadonlyMap<number, { readonly size: number; readonly slope: number }>;

/** Over the rows `x`, from each output's weights on the design. */
export function effectsOf(basis: Basis, byOutput: ByOutput, x: Matrix, unit: number): ChangedEffects {
  const design = designOf(basis, x);
  const byFeature = groupRows(Float64Array.from(basis.terms, ({ feature = -1 }) => feature));
  return new Map(
    byFeature.flatMap((terms) => {
      const { feature } = basis.terms[terms[0]!]!;
      if (feature === undefined) return [];
      const changes = byOutput.map((weights) =>
        Float64Array.from(design, (row) => terms.reduce((sum, term) => sum + row[term]! * weights[term]!, 0)),
      );
      const size = Math.max(...changes.map((own) => rootMeanSquare(own)));
      const line = Float64Array.from(design, (row) => row[terms[0]!]!);
      const slope = dot(line, changes[0]!) / line.length / rootMeanSquare(line) / size || 0;
      return [[feature, { size: size / unit, slope }] as const];
    }),
  );
}
