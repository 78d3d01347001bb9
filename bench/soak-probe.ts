// Loaded into the soaked server. It answers each message with the memory in use after a full collection.

import { writeHeapSnapshot } from "node:v8";

process.on("message", ({ snapshotFile }: { snapshotFile?: string }) => {
  globalThis.gc?.();
  const usage = process.memoryUsage();
  if (snapshotFile) writeHeapSnapshot(snapshotFile);
  process.send?.(usage);
});
