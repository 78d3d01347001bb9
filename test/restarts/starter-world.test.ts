// The scripts that ship with the server, with a restart at every question.

import { fileURLToPath } from "node:url";
import { test } from "vitest";
import { expectPlay } from "../support/stage.ts";

const WORLD = fileURLToPath(new URL("../../world-scripts", import.meta.url));

const FIRST_PURCHASE = `
  @player Ann
  Ann> talk crier
  RESTART
  Ann: Welcome to Candlemere, Ann
  Ann>
  RESTART
  Ann>
  Ann: You receive 50 gold.
  RESTART
  Ann> /east
  Ann> talk chandler
  RESTART
  Ann: 1. A lantern
  Ann> 1
  RESTART
  Ann> yes
  Ann: You receive a brass lantern.
  Ann> /inventory
  Ann: You have 20 gold.`;

test("a newcomer is paid once and buys a lantern", () =>
  expectPlay("first purchase", FIRST_PURCHASE.replaceAll("RESTART", "@restart\n@player Ann"), WORLD));
