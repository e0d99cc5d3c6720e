export { counted } from "@shiftwise/table/reading";

export const figure = (value: number, digits = 3): string => String(Number(value.toPrecision(digits)));

export const percent = (share: number): string =>
  share > 0 && share < 0.005 ? "under 1%" : share > 0.995 && share < 1 ? "over 99%" : `${Math.round(100 * share)}%`;
