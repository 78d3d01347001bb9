import { once } from "node:events";
import { type AddressInfo, connect, createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { tempFolder } from "../support/folders.ts";
import { serveWorld } from "../support/stage.ts";
import { MCCP2, SB, SE } from "./raw.ts";
import { needsProgram, onTerminal } from "./terminal.ts";

// TinTin++ leaves GMCP to its user's script.
const SCRIPT = String.raw`#config charset UTF-8
#event {IAC WILL GMCP} {#send {\xFF\xFD\xC9\}}
#event {IAC SB GMCP Room.Info IAC SE} {#var room {%0};#showme {ROOM <$room[name]>}}
#event {IAC SB GMCP Char.Vitals IAC SE} {#var vitals {%0};#showme {HP <$vitals[hp]>}}
#event {IAC SB GMCP Comm.Channel.Text IAC SE} {#var comm {%0};#showme {TALKER <$comm[talker]>}}
`;

/** Stands between client and server, and keeps what the server sends. */
async function recorder(port: number) {
  let sent = "";
  const relay = createServer((client) => {
    const server = connect(port, "127.0.0.1");
    server.on("data", (chunk) => {
      sent += chunk.toString("latin1");
    });
    for (const socket of [client, server]) socket.on("error", () => {});
    client.pipe(server).pipe(client);
  });
  onTestFinished(() => void relay.close());
  await once(relay.listen(0, "127.0.0.1"), "listening");
  return { port: (relay.address() as AddressInfo).port, sent: () => sent };
}

test("TinTin++ on a terminal hides passwords, and plays with MCCP2 and GMCP", async (context) => {
  needsProgram(context, "tt++", "tintin++");
  const server = await serveWorld({
    "/start": `set_short("The start") add_exit("north", "/hall")
      add_action("rest", nil, function(player) player:set("hp", 7) end)`,
    "/hall": 'set_short("The hall")',
  });
  const wire = await recorder(server.telnetPort);
  const home = tempFolder({ "game.tin": `${SCRIPT}#session game 127.0.0.1 ${wire.port}\n` });
  const { screen, type } = onTerminal(`tt++ -G ${join(home, "game.tin")}`, 100, { HOME: home });

  await type("", "Name: ");
  await type("ann\r", "(yes/no) ");
  await type("yes\r", "Choose a password: ");
  await type("hunter22\r", "Repeat the password: ");
  await type("hunter22\r", "ROOM <The start>");
  await type("rest\r", "HP <7>");
  await type("north\r", "ROOM <The hall>");
  await type("say привет я\r", "TALKER <Ann>");
  await type("", 'You say, "привет я"');
  await type("display\r", "width: auto, now 100");
  await type("password\r", "Old password: ");
  await type("hunter22\r", "New password: ");
  await type("hunter33\r", "New password again: ");
  await type("hunter33\r", "has been changed");
  await type("quit\r", "Goodbye.");
  await type("", "DIED");
  expect(screen()).toContain("say привет");
  expect(screen()).not.toMatch(/hunter|error/i);
  expect(await server.engine.world.accounts.verify("ann", "hunter33")).toBe(true);
  expect(wire.sent()).toContain(SB + MCCP2 + SE);
  expect(wire.sent()).not.toContain('You say, "');
});
