import { asTable, records } from "./tables.js";

export const unlabelled = (rows) => asTable(rows.map(({ y, site, ...inputs }) => inputs));

/** Two clusters in four columns. `offset` is added to every column, and `share` is that of the class "yes". */
export const clusters = (seed, count, { offset = 0, share = 0.5, apart = 1 } = {}) =>
  records(seed, count, (normal, random) => {
    const sign = random.uniform() < share ? 1 : -1;
    const [a, b, c, d] = [1, 1, 0.7, 0].map((weight) => offset + apart * sign * weight + normal());
    return { a, b, c, d, y: sign > 0 ? "yes" : "no" };
  });

/** Three readings of one hidden amount, which is the label. `offset` is added to the first. */
export const readings = (seed, count, offset = 0) =>
  records(seed, count, (normal) => {
    const hidden = normal();
    return {
      a: offset + hidden + 0.2 * normal(),
      b: hidden + 0.3 * normal(),
      c: -hidden + 0.3 * normal(),
      y: 10 * hidden,
    };
  });

/** The label's rule differs by `tilt`, which no input shows. */
export const tilted = (seed, count, tilt = 0, isClasses = false) =>
  records(seed, count, (normal) => {
    const [a, b] = [normal(), normal()];
    const amount = 2 * a + (tilt - 1) * b + 0.3 * normal();
    return { a, b, y: isClasses ? (amount > 0 ? "yes" : "no") : amount };
  });

/** Each site has an angle, which moves its rows a little and decides their labels. */
export const sites = (seed, count, size) =>
  Array.from({ length: count }, (_, site) => {
    const angle = (2 * Math.PI * (site + seed / 10)) / count;
    return records(1000 * seed + site, size, (normal) => {
      const [a, b] = [Math.cos(angle) + normal(), Math.sin(angle) + normal()];
      return { site: `s${site}`, a, b, y: b * Math.cos(angle) > a * Math.sin(angle) ? "yes" : "no" };
    });
  }).flat();

/** A plant's power, with a noise of 4, and labels from about 410 to 510. `level` is added to every label. */
export const plant = (seed, count, level = 0) =>
  records(seed, count, (normal, random) => {
    const [celsius, humidity] = [2 + 33 * random.uniform(), 30 + 70 * random.uniform()];
    return { celsius, humidity, y: level + 510 - 2 * celsius - 0.2 * humidity + 4 * normal() };
  });

/** Three of four columns make the label. The instrument then adds `offsets` to them. */
export const measured = (task, seed, count, offsets = [0, 0, 0, 0]) =>
  records(seed, count, (normal) => {
    const truth = offsets.map(normal);
    const amount = 1.5 * truth[0] - truth[1] + truth[2] + 0.3 * normal();
    const [a, b, c, d] = truth.map((value, at) => value + offsets[at]);
    return { a, b, c, d, y: task === "regression" ? amount : amount > 0 ? "yes" : "no" };
  });
