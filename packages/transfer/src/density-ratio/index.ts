export * from "@shiftwise/shift/density-ratio";
