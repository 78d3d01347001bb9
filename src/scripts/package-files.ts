// Where the files that ship with Mummer are, however it was installed.

import { createRequire } from "node:module";
import { dirname, join } from "node:path";

export const PACKAGE_FOLDER: string = dirname(createRequire(import.meta.url).resolve("#package"));

export const STARTER_WORLD: string = join(PACKAGE_FOLDER, "world-scripts");

export const PACKAGE_STD: string = join(STARTER_WORLD, "std");
