import type { Benchmark } from "../benchmark.js";
import { officeCaltech } from "./office-caltech.js";

export const FEATURES: readonly Benchmark[] = [officeCaltech];
