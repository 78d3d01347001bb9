// Plays every transcript in this folder, each in a world of its own making.

import { readdirSync, readFileSync } from "node:fs";
import { test } from "vitest";
import { expectPlay } from "../support/stage.ts";

const folder = new URL(".", import.meta.url);
const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".play"));

test.each(files.sort())("%s", (name) => expectPlay(name, readFileSync(new URL(name, folder), "utf8")));
