import { tests } from "@shiftwise/vitest-config";

// An install waits on the disk and the network, so three at a time fill two cores. Here too, the limit catches hangs.
export default { test: { ...tests().test, maxConcurrency: 3, testTimeout: 900_000 } };
