import { type Key, type RandomStream, randomStream } from "@shiftwise/core";
import { fit, type Model } from "@shiftwise/nn";
import { anomalyScores, condition, latentAnomaly } from "@shiftwise/transfer/latent-domain";
import { auroc } from "@shiftwise/uncertainty";
import { mean } from "../statistics.js";

const COLUMNS = 8;
const NOISE = 0.2;
const SOURCE = { domains: 30, normal: 95, anomalous: 5 };
const UNSEEN = { domains: 8, known: 20, scored: 100 };

type Rows = number[][];

/** A domain's normal rows lie near a plane. Its angle turns that plane and moves it, along five fixed directions. */
function createWorld(random: RandomStream): (angle: number, rows: number, noise?: number) => Rows {
  const direction = (): number[] => Array.from({ length: COLUMNS }, () => random.normal() / Math.SQRT2);
  const directions = Array.from({ length: 5 }, direction);
  return (angle, rows, noise = NOISE) =>
    Array.from({ length: rows }, () => {
      const [cos, sin, turned] = [Math.cos(angle), Math.sin(angle), random.normal()];
      const amounts = [random.normal(), turned * cos, turned * sin, cos, sin];
      return Array.from({ length: COLUMNS }, (_, column) =>
        amounts.reduce((sum, amount, at) => sum + amount * directions[at]![column]!, noise * random.normal()),
      );
    });
}

/** Each arm's mean AUROC in unseen domains, as `ARM.KIND`: for `foreign` rows, normal elsewhere, and for `noisy` ones. */
export async function compareDetectors(key: Key, quick: boolean): Promise<Record<string, number>> {
  const random = randomStream(key);
  const draw = createWorld(random);
  const anyAngle = (): number => 2 * Math.PI * random.uniform();
  const foreign = (angle: number, rows: number): Rows =>
    Array.from({ length: rows }, () => draw(angle + Math.PI / 4 + 0.75 * anyAngle(), 1)[0]!);

  const sources = Array.from({ length: SOURCE.domains }, anyAngle).flatMap((angle, domain) =>
    [...draw(angle, SOURCE.normal), ...foreign(angle, SOURCE.anomalous)].map((x, row) => ({
      x,
      domain,
      flag: Number(row >= SOURCE.normal),
    })),
  );
  const asSource = (rows: typeof sources): { x: Rows; domains: number[]; columns: { flag: number[] } } => ({
    x: rows.map(({ x }) => x),
    domains: rows.map(({ domain }) => domain),
    columns: { flag: rows.map(({ flag }) => flag) },
  });
  const normal = asSource(sources.filter(({ flag }) => !flag));
  const shared = { steps: quick ? 300 : 1500, seed: key };
  const method = latentAnomaly({ code: 2 });
  const latent = await fit({ source: normal }, { ...method, ...shared });
  const ranked = await fit(
    { source: asSource(sources) },
    { ...latentAnomaly({ code: 2, anomalies: "flag" }), ...shared },
  );
  // Without domains all rows are one, so z is a constant. As many rows per step as the others have.
  const pooled = await fit(
    { source: { x: normal.x } },
    { ...latentAnomaly({ code: 2, rowsPerDomain: 4 * SOURCE.normal }), ...shared },
  );

  const results: Record<string, number[]> = {};
  for (const angle of Array.from({ length: quick ? 2 : UNSEEN.domains }, anyAngle)) {
    const known = draw(angle, UNSEEN.known);
    const usual = draw(angle, UNSEEN.scored);
    const kinds = { foreign: foreign(angle, UNSEEN.scored), noisy: draw(angle, UNSEEN.scored, 2 * NOISE) };
    const arms: Record<string, Model> = {
      latentDomain: await condition(latent, known),
      withAnomalies: await condition(ranked, known),
      pooling: pooled,
      targetOnly: await fit({ source: { x: known } }, { ...method, ...shared }),
    };
    for (const [arm, model] of Object.entries(arms))
      for (const [kind, odd] of Object.entries(kinds)) {
        const scores = await anomalyScores(model, [...usual, ...odd]);
        (results[`${arm}.${kind}`] ??= []).push(
          auroc(
            scores,
            Array.from(scores, (_, row) => row >= usual.length),
          ),
        );
      }
  }
  return Object.fromEntries(Object.entries(results).map(([name, values]) => [name, mean(values)]));
}
