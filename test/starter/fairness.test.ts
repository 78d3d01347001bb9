import { expect, test } from "vitest";
import { openStarter } from "./support.ts";

test.each(["/fen/alder_carr", "/fen/hollow", "/town/tallow_store"])(
  "a level-1 player with the crier's stick, and no class, wins ten times out of ten at %s",
  async (lair) => {
    const stage = await openStarter();
    for (const letter of "abcdefghij") {
      const player = await stage.join(`New${letter}`, { role: "wizard" });
      await player.type("clone /town/items/stick", "get stick");
      expect(await player.type("wield stick", `goto ${lair}`)).toContain("You wield");
      await stage.wait(20);
      expect(player.take()).toMatch(/attacks you!.* dies\./s);
      await player.type("quit");
      await stage.wait(120);
    }
    expect(stage.errors).toEqual([]);
  },
);
