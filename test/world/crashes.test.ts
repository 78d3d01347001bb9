import { expect, test } from "vitest";
import { Client } from "../support/client.ts";
import { tempFolder } from "../support/folders.ts";
import { spawnServer } from "../support/process.ts";
import { worldFolder } from "../support/stage.ts";

test("after a death and a SIGKILL, what the player had exists once", async () => {
  const world = worldFolder({
    "/start": 'add_exit("north", "/cliff")',
    "/cliff": `add_object("/t/items/sword")
      add_action("pray", nil, function(ob) ob:set("gold", 100) tell(ob, "Blessed.") end)
      add_action("jump", nil, function(ob) require("/std/lib/stats").hurt(ob, 1000) end)`,
    "/t/items/sword": 'set_short("a sword")',
  });
  const folders = { world, data: tempFolder() };
  const first = await spawnServer(folders);
  const mortal = await Client.telnet(first.telnetPort);
  await mortal.signUp("Ann");
  await mortal.ask("north\r\nget sword\r\npray\r\njump", "You wake");
  await first.kill("SIGKILL");

  const ann = await Client.telnet((await spawnServer(folders)).telnetPort);
  await ann.logIn("Ann");
  const seen = await ann.ask("north\r\nloot\r\ninventory", /You have \d+ gold/);
  expect(seen.match(/a sword/g)).toHaveLength(1);
  expect(seen).toMatch(/You receive 10 gold.*You have 100 gold/s);
});
