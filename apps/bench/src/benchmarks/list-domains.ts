import type { Benchmark } from "../benchmark.js";
import { hiddenRule } from "./hidden-rule.js";
import { rotatedMnist } from "./rotated-mnist.js";
import { unseenDomains } from "./unseen-domains.js";

export const DOMAINS: readonly Benchmark[] = [rotatedMnist, hiddenRule, unseenDomains];
