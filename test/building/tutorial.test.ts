import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Client } from "../support/client.ts";
import { spawnServer } from "../support/process.ts";

const tutorial = readFileSync(new URL("../../docs/tutorial.md", import.meta.url), "utf8");
const lines = [...tutorial.matchAll(/```play\n(.*?)\n```/gs)].flatMap(([, block]) => block.split("\n"));

test.each(["builder", "admin"])("the tutorial can be followed over telnet by a new %s", async (role) => {
  const server = await spawnServer();
  const [ann, ada] = [await Client.telnet(server.telnetPort), await Client.telnet(server.telnetPort)];
  await Promise.all([ann.signUp("Ann"), ada.signUp("Ada")]);
  await (role === "admin" ? ann : ada).ask(`claim ${server.claimCode}`, "now an admin");
  if (role === "builder") await ada.ask("grant ann builder", "now a builder");
  for (const line of lines) {
    if (/^[>\]]/.test(line)) ann.send(line.slice(2));
    else await ann.expect(line);
  }
  expect(ann.transcript).toContain("How generous.");
  expect(ann.transcript).not.toMatch(/Not saved|You cannot|Warning/);
});
