// A folder that lasts for the whole run, for what is slow to make and can be copied.

import { chmodSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestProject } from "vitest/node";

export default function setup(project: TestProject) {
  const folder = mkdtempSync(join(tmpdir(), "mummer-run-"));
  chmodSync(folder, 0o711);
  project.provide("scratch", folder);
  return () => rmSync(folder, { recursive: true, force: true });
}
