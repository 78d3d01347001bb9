import { expect, test } from "vitest";
import { openStage } from "../session/stage.ts";
import { needsProgram, onTerminal } from "./terminal.ts";

test("plain telnet on a terminal hides the password, wraps, keeps я and survives Ctrl-C", async (context) => {
  needsProgram(context, "telnet", "inetutils-telnet");
  const stage = await openStage();
  const { screen, type } = onTerminal(`telnet 127.0.0.1 ${stage.telnetPort}`, 40);

  await type("", "Name: ");
  await type("ann\r", "(yes/no) ");
  await type("yes\r", "yes\nChoose a password: ");
  await type("hunter22\r", "\nRepeat the password: ");
  await type("hunter22\r", "Exits: none\n> ");
  await type("привет я\r", "привет я\nHeard [привет я]\n> ");
  await type(`show ${"word ".repeat(10)}\r`, `\n${"word ".repeat(7)}word\nword word`);
  await type("\x03", "^C");
  await type("lookk\x7f\r", "Heard [look]\n> ");
  await type("password\r", "New password: ");
  await type("hunter33\r", "\n> ");
  await type("quit\r", "quit\nFarewell.");
  expect(screen()).not.toContain("hunter");
  expect(await stage.accounts.verify("ann", "hunter22")).toBe(true);
  expect(stage.player("ann").log.slice(-4)).toEqual(["look", "password", "hunter33", "quit"]);
});
