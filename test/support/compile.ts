// Tests run the compiled server and the bundled program, so each run begins by bringing them up to date.

import { execSync } from "node:child_process";
import type { TestProject } from "vitest/node";

export default function setup(project: TestProject) {
  execSync("npx tsc --noCheck && node src/cli/build.js", { cwd: project.config.root, stdio: "inherit" });
}
