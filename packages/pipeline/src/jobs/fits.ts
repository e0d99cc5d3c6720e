import type { Warning } from "@shiftwise/core";
import { createModel, type Model } from "@shiftwise/nn";
import type { TableData } from "../inputs/rows.js";
import { POSTERIORS } from "../posteriors.js";
import { mean, upTo } from "../statistics.js";
import type { Fold } from "../training/folds.js";
import type { Outcome } from "../training/outcomes.js";
import type { Run } from "../training/recipe.js";
import type { InputOf, ResultOf } from "./handlers.js";
import { packModel, unpackModel } from "./models.js";
import { idOf, type Need, type Schedule } from "./schedule.js";
import type { Recipe, Shared, Trained, Training } from "./training.js";

export interface Order {
  readonly recipe: Recipe;
  readonly data: TableData;
  readonly run: Run;
  readonly parent?: Model;
  readonly hasParent?: boolean;
}

/** The work on one table, wherever it runs. */
export interface Fits extends Pick<Schedule, "dropGuesses"> {
  train(order: Order): Promise<Model>;
  tryOut(order: Order, fold: Fold, watch: () => Run["onProgress"]): Promise<Outcome>;
  /** Starts a fit, or with a fold a trial, before it is asked for. */
  foresee(order: Order, need: Need, fold?: Fold): void;
  /** Each rule on the source, and then on the target if there is one. */
  measure(model: Model): Promise<ResultOf<"measure">>;
  foreseeMeasure(model: Model): void;
}

export function createFits(
  schedule: Schedule,
  common: Omit<Shared, "id">,
  onWarning: (warning: Warning) => void,
): Fits {
  const shared = { ...common, id: idOf(common) };
  function specOf({ recipe, data, run: { settings, steps, key, care }, parent, hasParent }: Order): Training {
    return {
      shared,
      recipe,
      data,
      run: { settings, steps, key, care },
      ...(parent && { parent: packModel(parent), hasParent }),
    };
  }
  /** A job for each member of an ensemble. A latent-domain model is conditioned as a whole. */
  function membersOf(order: Order): Training[] {
    const spec = specOf(order);
    const { settings, steps, care } = spec.run;
    const { members = 1 } = POSTERIORS[shared.job.posterior]({ ...settings, steps, trial: care !== "final" }).posterior;
    if (members === 1 || ["line", "free", "latent-domain"].includes(order.recipe)) return [spec];
    return upTo(members).map((member) => ({ ...spec, run: { ...spec.run, member } }));
  }
  const { rules } = shared.job;
  const tables = [shared.all.source, shared.all.target].filter((rows) => rows !== undefined);
  const measuring = (model: Model): InputOf<"measure"> => ({
    backend: shared.backend,
    model: packModel(model),
    rules,
    tables,
  });
  function valueOf<Value>({ value, warnings }: Trained<Value>): Value {
    warnings.forEach(onWarning);
    return value;
  }
  return {
    async train(order) {
      const specs = membersOf(order);
      const shares = specs.map(() => 0);
      const watch = (at: number) => (done: number) => {
        shares[at] = done;
        order.run.onProgress?.(mean(shares));
      };
      const models = await Promise.all(
        specs.map(async (spec, at) => {
          const trained = await schedule.run("fit", spec, () => watch(at));
          shares[at] = 1;
          return unpackModel(valueOf(trained));
        }),
      );
      return models.length > 1
        ? createModel({ ...models[0]!, members: models.flatMap(({ members }) => members) })
        : models[0]!;
    },
    tryOut: async (order, fold, watch) => valueOf(await schedule.run("trial", { ...specOf(order), fold }, watch)),
    foresee: (order, need, fold) =>
      fold
        ? schedule.foresee("trial", { ...specOf(order), fold }, need)
        : membersOf(order).forEach((spec) => schedule.foresee("fit", spec, need)),
    measure: async (model) => (rules.length > 0 ? schedule.run("measure", measuring(model)) : []),
    foreseeMeasure(model) {
      if (rules.length > 0) schedule.foresee("measure", measuring(model), "sure");
    },
    dropGuesses: () => schedule.dropGuesses(),
  };
}
