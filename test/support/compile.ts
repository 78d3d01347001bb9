// Tests run the compiled server, so each run begins by bringing it up to date.

import { execFileSync } from "node:child_process";
import type { TestProject } from "vitest/node";

export default function setup(project: TestProject) {
  execFileSync("npx", ["tsc", "--noCheck"], { cwd: project.config.root, stdio: "inherit" });
}
