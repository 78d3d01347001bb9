import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

/** These replace a module with `vi.mock`, which works only where modules are loaded afresh. */
const MOCKING = ["test/store/systems.test.ts", "test/text/unmarked.test.ts"];

/** These are short files that play every transcript. Vitest starts the longest files first, and would leave these to last. */
const SLOWEST = /(cluster\/transcripts|gameplay\/gameplay)\.test\.ts$/;

class SlowestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification): number => (SLOWEST.test(moduleId) ? 0 : 1);
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}

export default defineConfig({
  test: {
    // Most of the slow tests wait on other processes, so two cores keep three workers going.
    maxWorkers: Math.max(3, availableParallelism() - 1),
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 15_000 } },
    globalSetup: ["test/support/scratch.ts"],
    setupFiles: ["test/support/seed.ts"],
    sequence: { sequencer: SlowestFirst },
    restoreMocks: true,
    unstubEnvs: true,
    projects: [
      // Loading the server and warming it up takes seconds, so files share their worker's copy.
      { extends: true, test: { name: "shared", include: ["test/**/*.test.ts"], exclude: MOCKING, isolate: false } },
      { extends: true, test: { name: "isolated", include: MOCKING } },
    ],
  },
});
