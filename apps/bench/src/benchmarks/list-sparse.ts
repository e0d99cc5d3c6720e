import type { Benchmark } from "../benchmark.js";
import { amazonReviews } from "./amazon-reviews.js";

export const SPARSE: readonly Benchmark[] = [amazonReviews];
