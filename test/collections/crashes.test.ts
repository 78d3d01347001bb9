// Writers count aloud while the process that keeps their collection is killed.

import { expect, test } from "vitest";
import { WORLD } from "../../src/protocol/ids.ts";
import { keeperId } from "../../src/protocol/row-messages.ts";
import { Nodes } from "../cluster/nodes.ts";
import { Client } from "../support/client.ts";
import { tempFolder } from "../support/folders.ts";
import { sized } from "../support/full-run.ts";
import { UNLIMITED } from "../support/market.ts";
import { spawnServer } from "../support/process.ts";
import { useServices } from "../support/services.ts";
import { worldFolder } from "../support/stage.ts";

const services = useServices();

const KILLS = sized({ usual: 1, full: 3 });
const WRITERS = 4;
/** Each writer takes a number with `update`, writes a row under it, and only then says it. */
const LEDGER = {
  "/start": `local c = collection("ledger")
    local going, writers = false, 0
    add_action("halt", nil, function(ob)
      going = false
      while writers > 0 do sleep(0.01) end
      tell(ob, "Halted.")
    end)
    add_action("write", nil, function(ob)
      going, writers = true, ${WRITERS}
      for _ = 1, ${WRITERS} do
        spawn(function()
          while going do
            local n = c:update("last", function(last) return (last or 0) + 1 end)
            c:set(n, true, n)
            tell(ob, "Wrote " .. n .. ".")
          end
          writers = writers - 1
        end)
      end
    end)
    add_action("tally", nil, function(ob)
      local keys, rows = {}, c:list()
      while #rows > 0 do
        for _, row in ipairs(rows) do keys[#keys + 1] = row.key end
        rows = c:list{after = rows[#rows].key}
      end
      tell(ob, "Keys " .. table.concat(keys, " ") .. "; count " .. c:count() .. "; last " .. c:get("last") .. ".")
    end)`,
};

async function writeAWhile(client: Client) {
  client.send("write");
  for (let n = 0; n < 30; n++) await client.expect(/Wrote \d+\./);
}

async function expectAllSaved(client: Client, seen: string) {
  await client.ask("halt", "Halted.");
  const said = [...seen.matchAll(/Wrote (\d+)\./g)].map(([, n]) => n);
  const [, listed, count, last] = /Keys (.*); count (\d+); last (\d+)/.exec(await client.ask("tally", /; last \d+\./));
  const keys = listed.split(" ");
  expect(new Set(said).size).toBe(said.length);
  expect(keys).toEqual(expect.arrayContaining(said));
  expect(keys).toHaveLength(Number(count));
  // Each writer went on from wherever a kill had found it, so no number is without its row.
  expect(keys.length - 1).toBe(Number(last));
}

test("every write that was seen survives SIGKILL, with its count", { timeout: 120_000 }, async () => {
  const folders = { world: worldFolder(LEDGER, UNLIMITED), data: tempFolder() };
  let seen = "";
  for (let kills = 0; ; kills++) {
    const server = await spawnServer(folders);
    const ann = await Client.telnet(server.telnetPort);
    await (kills === 0 ? ann.signUp("Ann") : ann.logIn("Ann"));
    if (kills > 0) await expectAllSaved(ann, seen);
    if (kills === KILLS) break;
    await writeAWhile(ann);
    await Promise.all([server.kill("SIGKILL"), ann.closed]);
    seen += ann.transcript;
  }
});

test("when the keeper's node dies, another goes on from all that was seen", { timeout: 120_000 }, async (context) => {
  const nodes = await new Nodes(await services(context), worldFolder(LEDGER, UNLIMITED)).startThree();
  const victim = await nodes.homeOf(keeperId(WORLD, "ledger"));
  const ann = await nodes.telnet(victim === "n1" ? "n2" : "n1");
  await ann.signUp("Ann");
  await writeAWhile(ann);
  await nodes.named.get(victim).kill("SIGKILL");
  await nodes.balanced(2);
  await expectAllSaved(ann, ann.transcript);
  await writeAWhile(ann);
  await expectAllSaved(ann, ann.transcript);
  expect(nodes.faults()).toEqual([]);
});
