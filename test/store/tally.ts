// A world with one number in it, which a player raises and reads.

import { join } from "node:path";
import { Client } from "../support/client.ts";
import { tempFolder } from "../support/folders.ts";
import type { ServerProcess } from "../support/process.ts";

export function tallyWorld() {
  const cwd = tempFolder({
    "mummer.toml": 'start = "/hall"\n[limits]\ncommands_per_second = 0',
    "hall.lua": `
      function long() return "The tally is " .. (state.tally or 0) .. "." end
      add_action("notch", nil, function(ob)
        state.tally = (state.tally or 0) + 1
        tell(ob, "Notch " .. state.tally .. ".")
      end)`,
  });
  return { cwd, data: join(cwd, "data"), file: join(cwd, "data", "mummer.db") };
}

export async function annOn(server: ServerProcess) {
  const ann = await Client.telnet(server.telnetPort);
  await ann.signUp("Ann");
  return ann;
}

export async function tallyOn(server: ServerProcess) {
  const ann = await Client.telnet(server.telnetPort);
  return Number(/The tally is (\d+)/.exec(await ann.logIn("Ann"))?.[1]);
}
