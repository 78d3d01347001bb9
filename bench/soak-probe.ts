// Loaded into the soaked server. It answers each message with the memory in use after a full collection.

import { getHeapCodeStatistics, writeHeapSnapshot } from "node:v8";

process.on("message", ({ snapshotFile }: { snapshotFile?: string }) => {
  globalThis.gc?.();
  // V8 goes on compiling and discarding code for as long as it runs, which would hide a small leak or pass for one.
  const { code_and_metadata_size, bytecode_and_metadata_size } = getHeapCodeStatistics();
  const { heapUsed, external, rss } = process.memoryUsage();
  const live = heapUsed + external - code_and_metadata_size - bytecode_and_metadata_size;
  if (snapshotFile) writeHeapSnapshot(snapshotFile);
  process.send?.({ live, resident: rss });
});
