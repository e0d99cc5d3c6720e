import type { Benchmark } from "../benchmark.js";
import { mnistUsps } from "./mnist-usps.js";

export const DIGITS: readonly Benchmark[] = [mnistUsps];
