// The real program, stopped by signals in the middle of a conversation.

import { expect, test } from "vitest";
import { Client } from "../support/client.ts";
import { tempFolder } from "../support/folders.ts";
import { everyNth } from "../support/full-run.ts";
import { spawnServer } from "../support/process.ts";
import { worldFolder } from "../support/stage.ts";

const SCRIPTS = {
  "/start": `
    set_short("The start")
    add_action("wish", nil, function()
      local word = self.askText("Say a word.")
      local gold = call("/well", "draw")
      self.exchange(gold)
      self.sayNext("You get " .. gold .. " for " .. word .. ".")
    end)`,
  "/well": `function exports.draw() return self.askYesNo("Lower the bucket?") and 7 or 0 end`,
};

/** Ann has been asked about the bucket. `restart` gives her new connection. */
async function midConversation() {
  const folders = { world: worldFolder(SCRIPTS), data: tempFolder() };
  let server = await spawnServer(folders);
  const ann = await Client.telnet(server.telnetPort);
  await ann.signUp("Ann");
  await ann.ask("wish", "Say a word.");
  await ann.ask("plugh", "Lower the bucket?");
  return async function restart(signal) {
    const { code, stderr } = await server.kill(signal);
    expect(code).toBe(signal === "SIGKILL" ? null : 0);
    expect(stderr).not.toMatch(/"level":[456]0/);
    server = await spawnServer(folders);
    const client = await Client.telnet(server.telnetPort);
    await client.logIn("Ann");
    return client;
  };
}

test.each(
  everyNth(2, [
    ["SIGTERM", "SIGKILL"],
    ["SIGKILL", "SIGTERM"],
  ]),
)("it goes on after %s and after %s, and pays once", async (first, second) => {
  const restart = await midConversation();
  let ann = await restart(first);
  await expect.poll(() => ann.transcript).toContain("Lower the bucket?");
  await ann.ask("yes", "You get 7 for plugh.");
  ann = await restart(second);
  await expect.poll(() => ann.transcript).toContain("You get 7 for plugh.");
  ann.send("");
  await ann.ask("i", "You have 7 gold.");
  expect(ann.transcript).not.toContain("bucket");
});
