import { tests } from "@shiftwise/vitest-config";
import { useSoftwareWebGpu } from "@shiftwise/vitest-config/webgpu";

useSoftwareWebGpu("the fits on webgpu");

export default tests({ maxWorkers: 2 });
