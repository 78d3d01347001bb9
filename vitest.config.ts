import { availableParallelism } from "node:os";
import { dirname, join, relative } from "node:path";
import { defineConfig, type Plugin } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

/** What `npm run test:unit` runs: the tests of single parts, which start no other process. */
const UNIT = [
  "test/{accounts,runtime}/*.test.ts",
  "test/building/{declarations,merge,times}.test.ts",
  "test/cli/settings.test.ts",
  "test/cluster/{contact,link,roster}.test.ts",
  "test/import/{text,tokens}.test.ts",
  "test/lua/{image,sandbox,saved,stepper,table,values,vm}.test.ts",
  "test/moderation/networks.test.ts",
  "test/net/{codec,frames,http,links,options,public,telnet}.test.ts",
  "test/scenario/resolve.test.ts",
  "test/scripts/library.test.ts",
  "test/session/{courier,display,input-queue,login,outbox}.test.ts",
  "test/text/{catalogue,codes,markup,matching,package,wrap}.test.ts",
  "test/web/logic.test.ts",
  "test/world/{fields,optional-arguments,parties,values}.test.ts",
];

/** What `npm test` leaves to `npm run test:slow`: most of the browser's tests, and others that take long for their number. */
const SLOW = [
  "test/web/!(logic|playing).test.ts",
  "test/*/{cluster,*-cluster}.test.ts",
  "test/cli/{compose,containers,metrics,serve}.test.ts",
  "test/cluster/{dump,handover,joining,living,loads,moving,resting,services,stalls}.test.ts",
  "test/import/mapping.test.ts",
  "test/limits/{heap,runaways}.test.ts",
  "test/moving/whole-game.test.ts",
  "test/starter/{crypt,fairness}.test.ts",
  "test/store/{backup,full-disk}.test.ts",
];

/** These replace a module with `vi.mock`, which works only where vitest loads the sources, and loads them afresh. */
const MOCKING = ["test/store/systems.test.ts", "test/text/unmarked.test.ts"];

/** These are short files that play every transcript. Vitest starts the longest files first, and would leave these to last. */
const SLOWEST = /(cluster\/transcripts|gameplay\/gameplay)\.test\.ts$/;

class SlowestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification): number => (SLOWEST.test(moduleId) ? 0 : 1);
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}

/** A test that imports the server's source gets its compiled form, which Node loads and runs faster than vitest does. */
const compiledServer: Plugin = {
  name: "compiled-server",
  enforce: "pre",
  resolveId(specifier, importer) {
    if (!importer || !specifier.startsWith(".")) return undefined;
    const file = relative(import.meta.dirname, join(dirname(importer), specifier));
    const isServers = /^(src|actors)\/(?!web\/).*\.ts$/.test(file);
    return isServers ? join(import.meta.dirname, "dist", file.replace(/\.ts$/, ".js")) : undefined;
  },
};

const COMMON = {
  // A full run gives some tests dozens of times as many cases.
  testTimeout: process.env.FULL === "1" ? 600_000 : 60_000,
  hookTimeout: 60_000,
  expect: { poll: { timeout: 15_000 } },
  setupFiles: ["test/support/seed.ts", "test/lua/policy.ts"],
  restoreMocks: true,
  unstubEnvs: true,
};

/** Loading the server and warming it up takes seconds, so these files share their worker's copy. */
const SHARING = { ...COMMON, isolate: false, server: { deps: { external: [/\/dist\/(src|actors)\//] } } };

export default defineConfig({
  test: {
    // Most of the slow tests wait on other processes, so two cores keep three workers going.
    maxWorkers: Math.max(3, availableParallelism() - 1),
    globalSetup: ["test/support/compile.ts", "test/support/scratch.ts"],
    sequence: { sequencer: SlowestFirst },
    projects: [
      { plugins: [compiledServer], test: { ...SHARING, name: "unit", include: UNIT } },
      {
        plugins: [compiledServer],
        test: { ...SHARING, name: "shared", include: ["test/**/*.test.ts"], exclude: [...UNIT, ...SLOW, ...MOCKING] },
      },
      { plugins: [compiledServer], test: { ...SHARING, name: "slow", include: SLOW } },
      { test: { ...COMMON, name: "isolated", include: MOCKING } },
    ],
  },
});
