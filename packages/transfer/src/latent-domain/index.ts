export { anomalyScores, latentAnomaly, type LatentAnomalyOptions } from "./anomaly.js";
export { condition, type DomainVector, domainVector } from "./condition.js";
export { latentNetworkFromSpec } from "./from-spec.js";
export { latentDomain, type LatentDomainOptions } from "./latent-domain.js";
export type { LatentMethod, LatentOptions } from "./options.js";
