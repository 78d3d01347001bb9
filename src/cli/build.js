// Bundles the `mummer` program into dist/program, since Node takes far longer to load hundreds of files than a few.
// Packages stay outside it, and what the program imports only when needed is still a file of its own.

import { readdirSync, rmSync } from "node:fs";
import { build } from "esbuild";

const outdir = "dist/program";

const { metafile } = await build({
  entryPoints: ["src/cli/main.ts"],
  outdir,
  bundle: true,
  packages: "external",
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  sourcemap: true,
  sourcesContent: false,
  metafile: true,
});

// Files are named by their hashes, so those of earlier builds would pile up.
for (const name of readdirSync(outdir)) if (!metafile.outputs[`${outdir}/${name}`]) rmSync(`${outdir}/${name}`);
