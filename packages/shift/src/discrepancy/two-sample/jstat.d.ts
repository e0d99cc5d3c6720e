/** The part of jStat that is used here. The package ships no types. */
declare module "jstat" {
  const jStat: {
    /** The regularised incomplete beta function. */
    ibeta(x: number, a: number, b: number): number;
    gammaln(x: number): number;
  };
  export default jStat;
}
